package dev.mortise.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Provider;
import com.google.inject.multibindings.MapBinder;
import com.google.inject.multibindings.Multibinder;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.LockCounts;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.heavyweight.MonitorLocking;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.LockStrategy;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SyncModuleTest {
  @Test
  void anUnknownNameListsTheKnownOnes() {
    assertThatThrownBy(() -> new Stage("spin"))
        .rootCause()
        .isInstanceOf(VmConfigurationException.class)
        .hasMessageContainingAll("'spin'", "biased", "lock-stack");
  }

  @Test
  void nothingIsCountedUnlessAskedFor() {
    try (Stage stage = new Stage(new SyncModule("heavyweight", false))) {
      Stage.touch(stage.main, stage.newObject());
      assertThat(stage.vm.counts()).isEqualTo(new LockCounts(0, 0, 0, 0));
    }
  }

  /** All that a new mutex needs. */
  private record TicketMutex(Words words, Parking parking) implements Mutex {
    private static final int SERVING = 8;

    @Override
    public boolean tryLock(long mutex) {
      long serving = words.getVolatile(mutex + SERVING);
      return words.compareAndSet(mutex, serving, serving + 1);
    }

    @Override
    public void lock(LockThread self, long mutex) {
      long ticket = words.getAndAdd(mutex, 1);
      while (words.getVolatile(mutex + SERVING) != ticket) {
        parking.park(self, 1_000);
      }
    }

    @Override
    public void unlock(long mutex) {
      words.setRelease(mutex + SERVING, words.get(mutex + SERVING) + 1);
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPlugInAddsAStrategyAndAListener() {
    List<InflationCause> inflations = new CopyOnWriteArrayList<>();
    com.google.inject.Module plugIn =
        binder -> {
          Provider<LockParts> parts = binder.getProvider(LockParts.class);
          Provider<LockStrategy> ticket =
              () ->
                  new MonitorLocking(
                      parts.get(), new TicketMutex(parts.get().words(), parts.get().parking()));
          MapBinder.newMapBinder(binder, String.class, LockStrategy.class)
              .addBinding("ticket")
              .toProvider(ticket);
          Multibinder.newSetBinder(binder, LockListener.class)
              .addBinding()
              .toInstance(
                  new LockListener() {
                    @Override
                    public void inflated(LockThread thread, long obj, InflationCause cause) {
                      inflations.add(cause);
                    }
                  });
        };
    try (Stage stage = new Stage(new SyncModule("ticket", true), plugIn)) {
      Handle obj = stage.newObject();
      List<WaitResult> results = new CopyOnWriteArrayList<>();
      Stage.Started waiter = stage.startWaiter(obj, results::add);
      stage.notify(obj, false);
      waiter.join();
      assertThat(results).containsExactly(WaitResult.RETURNED);
      assertThat(inflations).containsExactly(InflationCause.ENTER);
      assertThat(stage.vm.counts().acquisitions()).isEqualTo(2);
    }
  }
}
