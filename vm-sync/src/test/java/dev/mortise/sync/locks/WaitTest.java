package dev.mortise.sync.locks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.sync.EachStrategy;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@EachStrategy
class WaitTest extends StageTest {
  private final List<Object> log = new CopyOnWriteArrayList<>();

  WaitTest(String lock) {
    super(new Stage(lock));
  }

  @Test
  void waitReleasesEveryHoldAndTakesThemBack() {
    Stage.Started waiter =
        stage
            .start(
                self -> {
                  self.holding(
                      obj,
                      () -> {
                        self.holding(obj, () -> log.add(self.await(obj, 0)));
                        log.add(self.holds(obj));
                      });
                  log.add(self.holds(obj));
                })
            .reaching(ThreadStatus.WAITING);
    stage.collect(true);
    assertThat(locks.owner(obj.oop())).isNull();
    assertThat(waiter.thread().waitingOn()).isEqualTo(obj.oop());
    main.run(
        () ->
            main.holding(
                obj,
                () -> {
                  main.notify(obj, false);
                  assertThat(waiter.thread().status()).isEqualTo(ThreadStatus.BLOCKED);
                  assertThat(locks.owner(obj.oop())).isSameAs(main);
                }));
    waiter.join();
    assertThat(log).containsExactly(WaitResult.RETURNED, true, false);
  }

  @Test
  void waitersAreNotifiedOldestFirst() {
    List<Stage.Started> waiters =
        Stream.of(0, 1, 2, 3).map(id -> stage.startWaiter(obj, _ -> log.add(id))).toList();
    stage.notify(obj, false);
    waiters.getFirst().join();
    assertThat(waiters.get(1).thread().status()).isEqualTo(ThreadStatus.WAITING);
    stage.notify(obj, true);
    waiters.forEach(Stage.Started::join);
    assertThat(log).startsWith(0).containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void aTimedWaitEndsByItselfAndNotEarly() {
    long start = System.nanoTime();
    main.run(() -> main.holding(obj, () -> log.add(main.await(obj, 2_000_000))));
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(2_000_000);
    assertThat(log).containsExactly(WaitResult.RETURNED);
  }

  @Test
  void theLongestTimeOutDoesNotOverflow() {
    Stage.Started waiter =
        stage
            .start(self -> self.holding(obj, () -> log.add(self.await(obj, Long.MAX_VALUE))))
            .reaching(ThreadStatus.TIMED_WAITING);
    waiter.thread().interrupt();
    waiter.join();
    assertThat(log).containsExactly(WaitResult.INTERRUPTED);
  }

  @Test
  void aPendingInterruptIsTakenAtOnce() {
    main.interrupt();
    main.run(() -> main.holding(obj, () -> log.add(main.await(obj, 0))));
    assertThat(log).containsExactly(WaitResult.INTERRUPTED);
    assertThat(main.isInterrupted()).isFalse();
  }

  @Test
  void aNotificationPassesOverAnInterruptedWaiter() {
    Stage.Started first = stage.startWaiter(obj, log::add);
    Stage.Started second = stage.startWaiter(obj, log::add);
    stage.enter(obj);
    first.thread().interrupt();
    first.reaching(ThreadStatus.BLOCKED);
    stage.notify(obj, false);
    assertThat(log).isEmpty();
    stage.exit(obj);
    first.join();
    second.join();
    assertThat(log).containsExactlyInAnyOrder(WaitResult.INTERRUPTED, WaitResult.RETURNED);
  }

  @Test
  void aNotifiedWaiterKeepsALaterInterrupt() {
    Stage.Started waiter = stage.startWaiter(obj, log::add);
    stage.enter(obj);
    stage.notify(obj, false);
    waiter.thread().interrupt();
    stage.exit(obj);
    waiter.join();
    assertThat(log).containsExactly(WaitResult.RETURNED);
    assertThat(waiter.thread().isInterrupted()).isTrue();
  }
}
