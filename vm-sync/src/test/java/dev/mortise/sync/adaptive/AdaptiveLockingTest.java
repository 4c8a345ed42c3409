package dev.mortise.sync.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.sync.Stage;
import dev.mortise.sync.StageTest;
import dev.mortise.sync.event.LockCounts;
import dev.mortise.sync.standalone.StandaloneThread;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdaptiveLockingTest extends StageTest {
  private final StandaloneThread other = stage.vm.newThread();

  AdaptiveLockingTest() {
    super(new Stage("adaptive"));
  }

  @Test
  void hashingAndDeepNestingRevokeAndInflateNothing() {
    List<Handle> objects = stage.newObjects(100);
    objects.forEach(stage::enter);
    objects.forEach(stage::enter);
    objects.forEach(each -> other.run(() -> other.hash(each)));
    assertThat(objects).allMatch(each -> MarkWord.isBiased(stage.mark(each)));
    assertThat(stage.vm.counts()).isEqualTo(new LockCounts(200, 0, 0, 0));
  }

  @Test
  void aBatchChangesHandsForOneRevocationWhileHeldLocksStay() {
    List<Handle> batch = stage.newObjects(1_000);
    batch.forEach(each -> Stage.touch(main, each));
    stage.enter(obj);
    batch.forEach(each -> Stage.touch(other, each));
    assertThat(stage.vm.counts().revocations()).isEqualTo(1);
    assertThat(batch.subList(1, 1_000)).allMatch(each -> MarkWord.isBiased(stage.mark(each)));
    assertThat(other.call(() -> locks.tryEnter(other, obj.oop(), other.stack().low()))).isFalse();
  }

  @Test
  void aSharedLockEarnsItsBiasBack() {
    Stage.touch(other, obj);
    assertThat(locks.describe(Stage.touch(main, obj))).startsWith("thin, held by token");
    for (int i = 0; i < 40; i++) {
      Stage.touch(main, obj);
    }
    assertThat(locks.describe(stage.mark(obj))).startsWith("biased to token");
  }

  @Test
  void aMonitorThatIsNoLongerNeededTurnsBackIntoABias() {
    main.run(() -> main.holding(obj, () -> main.await(obj, 1)));
    assertThat(MarkWord.isInflated(stage.mark(obj))).isTrue();
    for (int i = 0; i < 1_100; i++) {
      Stage.touch(main, obj);
    }
    assertThat(MarkWord.isBiased(stage.mark(obj))).isTrue();
  }

  @Test
  void whileOneContenderAwaitsItsHandshakeTheOthersNap() {
    Stage.touch(main, obj);
    List<Stage.Started> contenders =
        main.call(
            () -> {
              // This thread does not poll, so the first handshake cannot end.
              List<Stage.Started> started =
                  Stream.generate(
                          () -> stage.start(self -> self.holding(obj, () -> self.increment(obj))))
                      .limit(4)
                      .toList();
              while (started.stream().filter(each -> each.thread().parks > 0).count() < 3) {
                LockSupport.parkNanos(50_000);
              }
              return started;
            });

    contenders.forEach(Stage.Started::join);
    assertThat(stage.count(obj)).isEqualTo(4);
  }

  @Test
  void anOperationCanHashWhileAnotherThreadAwaitsItsHandshake() {
    Stage.touch(main, obj);
    other.run(() -> other.enter(obj));
    AtomicBoolean requested = AdaptiveLocking.habitsOf(other).handshakeRequested;
    int[] hash = new int[1];

    main.run(
        () ->
            stage
                .vm
                .parts()
                .safepoints()
                .stopTheWorld(
                    main,
                    () -> {
                      requested.set(true);
                      hash[0] = locks.identityHash(main, obj);
                      requested.set(false);
                    }));

    assertThat(hash[0]).isNotZero().isEqualTo(stage.hash(obj));
  }

  @Test
  void anotherThreadCanHashAHeldSharedLock() {
    Stage.touch(other, obj);
    stage.enter(obj);
    int hash = other.call(() -> other.hash(obj));
    stage.exit(obj);
    assertThat(stage.hash(obj)).isEqualTo(hash);
    assertThat(stage.vm.counts().inflations()).isZero();
  }

  @Test
  void aClassThatIsAlwaysHandedOnStopsBeingBiased() {
    for (int i = 0; i < 200; i++) {
      Handle item = stage.newObject();
      Stage.touch(main, item);
      Stage.touch(other, item);
    }
    assertThat(stage.vm.counts().revocations()).isLessThan(40);
  }

  @Test
  void aTokenThatSomeoneTakesForVoidIsNotIssued() {
    Tokens tokens = new Tokens(stage.vm.parts().threads());
    int watched = tokens.issue(main);
    tokens.retire(watched);
    assertThat(tokens.holderOrVoid(watched, new Habits())).isNull();
    Set<Integer> clashes = new HashSet<>();
    for (int i = 0; i < AdaptiveMark.TOKENS + 10; i++) {
      int token = tokens.issue(main);
      tokens.retire(token);
      if (token == watched || token == 0 || token >= AdaptiveMark.TOKENS) {
        clashes.add(token);
      }
    }
    assertThat(clashes).isEmpty();
  }
}
