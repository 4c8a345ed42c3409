package dev.mortise.sync.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.monitor.EntryQueue;
import dev.mortise.sync.monitor.Mutex;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.thread.ForwardingParking;
import org.junit.jupiter.api.Test;

class LeasingMutexTest extends StageTest {
  private long now;

  LeasingMutexTest() {
    super(new Stage("adaptive"));
  }

  @Test
  void aNewcomerPassesTheQueueOnlyUntilItsFirstThreadIsOverdue() {
    LockParts parts = stage.vm.parts();
    ForwardingParking clock =
        new ForwardingParking(parts.parking()) {
          @Override
          public long nanoTime() {
            now += 100;
            return now;
          }
        };
    Mutex mutex = new LeasingMutex(parts.words(), clock, new EntryQueue(parts));
    long words = parts.reservations().reserve(Mutex.WORDS * Long.BYTES);
    assertThat(mutex.tryLock(words)).isTrue();
    mutex.enlist(stage.vm.newThread(), words); // a thread that never gets to run
    mutex.unlock(words);

    assertThat(passesInARow(mutex, words)).isEqualTo(100);
    now += 2_000_000;
    assertThat(passesInARow(mutex, words)).isLessThan(20);
  }

  private static int passesInARow(Mutex mutex, long words) {
    int passes = 0;
    for (; passes < 100 && mutex.spin(words); passes++) {
      mutex.unlock(words);
    }
    return passes;
  }
}
