package dev.mortise.sync.thread;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostParkingTest {
  @Test
  void pausingVirtualThreadsLeaveACarrierForTheOneThatTheyWaitFor() throws InterruptedException {
    AtomicBoolean done = new AtomicBoolean();
    CountDownLatch pausing = new CountDownLatch(4 * Runtime.getRuntime().availableProcessors());
    Runnable waitForDone =
        () -> {
          for (int round = 0; !done.get(); round++) {
            new HostParking().pause(round);
            if (round == 200) {
              pausing.countDown();
            }
          }
        };
    List<Thread> threads =
        Stream.generate(() -> Thread.startVirtualThread(waitForDone))
            .limit(pausing.getCount())
            .toList();
    pausing.await();
    Thread.startVirtualThread(() -> done.set(true));
    for (Thread thread : threads) {
      assertThat(thread.join(Duration.ofSeconds(30))).isTrue();
    }
  }
}
