package dev.mortise.heap.safepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.heap.TestThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SafepointsTest {
  private final Safepoints safepoints = new Safepoints();
  private final AtomicBoolean done = new AtomicBoolean();
  private final AtomicLong progress = new AtomicLong();

  private void countUntilDone(TestThread self) {
    while (!done.get()) {
      progress.incrementAndGet();
      self.poll();
    }
  }

  private void awaitProgress() {
    long before = progress.get();
    while (progress.get() == before) {
      LockSupport.parkNanos(100_000);
    }
  }

  /** Each thread adds to its own plain counter, and so do the operations that stop it. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOperationExcludesTheThreadsThatItStops(boolean virtual) throws Exception {
    int threadCount = 4;
    int steps = 200_000;
    long[] counters = new long[threadCount];
    AtomicLong expected = new AtomicLong((long) threadCount * steps);
    List<TestThread> threads = new ArrayList<>();
    for (int i = 0; i < threadCount; i++) {
      threads.add(TestThread.blocked(safepoints));
    }
    List<FutureTask<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < threadCount; i++) {
      int me = i;
      int next = (i + 1) % threadCount;
      Runnable addToNext = () -> counters[next]++;
      tasks.add(
          threads
              .get(me)
              .start(
                  virtual ? Thread.ofVirtual() : Thread.ofPlatform().daemon(),
                  self -> {
                    for (int step = 1; step <= steps; step++) {
                      counters[me]++;
                      if (step % 4000 == 0) {
                        safepoints.stopTheWorld(self, addToNext);
                        expected.incrementAndGet();
                      } else if (step % 2000 == 0) {
                        expected.addAndGet(
                            safepoints.handshake(self, threads.get(next), addToNext) ? 1 : 0);
                      } else if (step % 2 == 0) {
                        self.enterBlocked();
                        self.leaveBlocked();
                      } else {
                        self.poll();
                      }
                    }
                  }));
    }
    for (FutureTask<Void> task : tasks) {
      task.get();
    }
    assertThat(Arrays.stream(counters).sum()).isEqualTo(expected.get());
  }

  @Test
  void aHandshakeStopsOnlyItsTargetAndASafepointEveryone() throws Exception {
    TestThread self = TestThread.running(safepoints);
    TestThread idle = TestThread.blocked(safepoints);
    FutureTask<Void> busy =
        TestThread.blocked(safepoints).start(Thread.ofPlatform().daemon(), this::countUntilDone);
    assertThat(safepoints.handshake(self, idle, this::awaitProgress)).isTrue();
    safepoints.stopTheWorld(
        self,
        () -> {
          long before = progress.get();
          LockSupport.parkNanos(20_000_000);
          assertThat(progress.get()).isEqualTo(before);
        });
    awaitProgress();
    done.set(true);
    busy.get();
  }

  @Test
  void aDetachedThreadGetsNoHandshake() {
    TestThread self = TestThread.running(safepoints);
    TestThread gone = TestThread.blocked(safepoints);
    safepoints.detach(gone);
    assertThat(safepoints.handshake(self, gone, progress::incrementAndGet)).isFalse();
    assertThat(progress.get()).isZero();
    assertThat(safepoints.mutators()).containsExactly(self);
  }

  @Test
  void thePollWordIsTheStackLimitExceptWhileArmed() {
    TestThread self = TestThread.running(safepoints);
    TestThread other = TestThread.blocked(safepoints);
    other.setStackLimit(4096);
    safepoints.stopTheWorld(
        self,
        () -> {
          other.setStackLimit(8192);
          assertThat(other.pollWord).isZero();
          assertThat(TestThread.blocked(safepoints).pollWord).isZero();
          assertThat(safepoints.handshake(self, other, progress::incrementAndGet)).isTrue();
        });
    assertThat(other.pollWord).isEqualTo(8192);
    assertThat(safepoints.mutators()).allMatch(mutator -> mutator.pollWord != 0);
  }

  @Test
  void aFailingOperationReleasesTheWorld() {
    TestThread self = TestThread.running(safepoints);
    TestThread other = TestThread.blocked(safepoints);
    assertThatThrownBy(
            () -> safepoints.handshake(self, other, () -> safepoints.stopTheWorld(self, () -> {})))
        .hasMessage("A handshake may not stop the world");
    other.leaveBlocked();
    assertThat(other.isBlocked()).isFalse();
  }

  @Test
  void aStopKeepsTheHostInterruptStatus() throws Exception {
    TestThread self = TestThread.running(safepoints);
    FutureTask<Void> task =
        TestThread.blocked(safepoints)
            .start(
                Thread.ofPlatform().daemon(),
                other -> {
                  Thread.currentThread().interrupt();
                  countUntilDone(other);
                  assertThat(Thread.interrupted()).isTrue();
                });
    awaitProgress();
    safepoints.stopTheWorld(self, () -> LockSupport.parkNanos(5_000_000));
    done.set(true);
    task.get();
  }

  @Test
  void haltStopsEveryThreadButTheCaller() {
    TestThread self = TestThread.running(safepoints);
    FutureTask<Void> running =
        TestThread.blocked(safepoints).start(Thread.ofPlatform().daemon(), this::countUntilDone);
    awaitProgress();
    safepoints.halt();
    FutureTask<Void> late = TestThread.blocked(safepoints).start(Thread.ofVirtual(), other -> {});
    assertThatThrownBy(running::get).hasCauseInstanceOf(VmHalted.class);
    assertThatThrownBy(late::get).hasCauseInstanceOf(VmHalted.class);
    self.poll();
    assertThat(safepoints.awaitOthersStopped(10_000)).isTrue();
  }

  @Test
  void theHaltingThreadCountsAsStoppedOnceItHasEnded() throws InterruptedException {
    Thread halting =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  TestThread.running(safepoints);
                  safepoints.halt();
                  progress.incrementAndGet();
                  while (!done.get()) {
                    LockSupport.parkNanos(100_000);
                  }
                });
    while (progress.get() == 0) {
      LockSupport.parkNanos(100_000);
    }
    assertThat(safepoints.awaitOthersStopped(5)).isFalse();
    done.set(true);
    halting.join();
    assertThat(safepoints.awaitOthersStopped(10_000)).isTrue();
  }

  @Test
  @SuppressWarnings("try")
  void localHandlesAreRootsUntilTheirScopeCloses() {
    TestThread self = TestThread.running(safepoints);
    self.handle(8);
    try (HandleScope scope = self.handleScope()) {
      for (int i = 0; i < 20; i++) {
        self.handle(100);
      }
      safepoints.visitRoots(oop -> progress.addAndGet(oop) > 0 ? oop : 0);
    }
    safepoints.visitRoots(progress::addAndGet);
    assertThat(progress.get()).isEqualTo(8 + 2000 + 8);
  }
}
