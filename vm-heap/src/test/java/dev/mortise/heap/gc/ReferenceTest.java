package dev.mortise.heap.gc;

import static dev.mortise.heap.TestVm.MB;
import static dev.mortise.heap.klass.InstanceKind.FINAL_REFERENCE;
import static dev.mortise.heap.klass.InstanceKind.PHANTOM_REFERENCE;
import static dev.mortise.heap.klass.InstanceKind.SOFT_REFERENCE;
import static dev.mortise.heap.klass.InstanceKind.WEAK_REFERENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.TestThread;
import dev.mortise.heap.TestVm;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.oop.Handle;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

class ReferenceTest implements AutoCloseable {
  private final TestVm vm = new TestVm(16 * MB);

  @Override
  public void close() {
    vm.close();
  }

  private Handle reference(InstanceKind kind, Handle referent) {
    Handle reference = vm.self.handle(vm.heap.allocateInstance(vm.self, vm.references.get(kind)));
    vm.model.putRef(reference.oop, vm.offsets.referent(), referent.oop);
    vm.model.putLong(reference.oop, vm.offsets.softTimestamp(), vm.heap.references().softClock());
    return reference;
  }

  private Handle referenceToGarbage(InstanceKind kind, long oop) {
    Handle referent = vm.self.handle(oop);
    Handle reference = reference(kind, referent);
    referent.set(0);
    return reference;
  }

  private long referent(Handle reference) {
    return vm.model.getRef(reference.oop, vm.offsets.referent());
  }

  /** Empties the pending list as the reference handler does. */
  private List<Long> takePending() {
    List<Long> pending = new ArrayList<>();
    for (long next = vm.heap.references().takePending(); next != 0; ) {
      pending.add(next);
      next = vm.model.getRef(next, vm.offsets.discovered());
      vm.model.putRef(pending.getLast(), vm.offsets.discovered(), 0);
    }
    return pending;
  }

  /** One object has a reference of each chosen kind; PLAIN stands for a strong one. */
  @Property(seed = "7", tries = 300)
  void theStrongestReferenceDecidesWhatIsCleared(
      @ForAll Set<InstanceKind> kinds, @ForAll boolean full, @ForAll boolean aged) {
    int mark = vm.self.handleMark();
    Handle object = vm.heldNode(42);
    List<InstanceKind> used = kinds.stream().filter(InstanceKind::isReference).toList();
    List<Handle> references = used.stream().map(kind -> reference(kind, object)).toList();
    if (aged) {
      vm.collect(full);
    }
    if (!kinds.contains(InstanceKind.PLAIN)) {
      object.set(0);
    }
    vm.collect(full);

    boolean reachable = kinds.contains(InstanceKind.PLAIN) || kinds.contains(SOFT_REFERENCE);
    List<Long> expected = new ArrayList<>();
    for (int i = 0; i < used.size(); i++) {
      InstanceKind kind = used.get(i);
      Handle reference = references.get(i);
      boolean pending =
          !reachable && !(kind == PHANTOM_REFERENCE && kinds.contains(FINAL_REFERENCE));
      if (pending) {
        expected.add(reference.oop);
      }
      if (pending && kind != FINAL_REFERENCE) {
        assertThat(referent(reference)).isZero();
      } else {
        assertThat(vm.valueOf(referent(reference))).isEqualTo(42);
      }
    }
    assertThat(vm.heap.references().hasPending()).isEqualTo(!expected.isEmpty());
    assertThat(takePending()).containsExactlyInAnyOrderElementsOf(expected);
    vm.self.releaseHandles(mark);
  }

  @Property
  void anObjectIsFinalizedOnceAndOnlyThenPhantomReachable(@ForAll boolean full) {
    Handle child = vm.heldNode(2);
    Handle object = vm.heldNode(1);
    vm.model.putRef(object.oop, vm.left, child.oop);
    Handle finalizer = reference(FINAL_REFERENCE, object);
    Handle weak = reference(WEAK_REFERENCE, child);
    Handle phantom = reference(PHANTOM_REFERENCE, child);
    Handle weakHandle = vm.heap.weakHandle(child.oop);
    object.set(0);
    child.set(0);
    vm.collect(full);
    vm.collect(full);
    assertThat(takePending()).containsExactlyInAnyOrder(finalizer.oop, weak.oop);
    assertThat(vm.model.getRef(finalizer.oop, vm.offsets.next())).isEqualTo(finalizer.oop);
    vm.collect(full);
    assertThat(takePending()).isEmpty();
    assertThat(vm.model.getRef(referent(finalizer), vm.left)).isEqualTo(weakHandle.oop).isNotZero();

    vm.model.putRef(finalizer.oop, vm.offsets.referent(), 0);
    vm.collect(full);
    assertThat(takePending()).containsExactly(phantom.oop);
    assertThat(weakHandle.oop).isZero();
  }

  @Example
  @Tag("generational")
  void aYoungCollectionLeavesWhatInvolvesAnOldObject() {
    Handle oldObject = vm.heldNode(1);
    Handle oldReference = reference(WEAK_REFERENCE, oldObject);
    vm.collect(true);
    Handle youngReference = reference(WEAK_REFERENCE, oldObject);
    long youngObject = vm.newNode(2);
    vm.model.putRef(oldReference.oop, vm.offsets.referent(), youngObject);
    oldObject.set(0);
    vm.collect(false);
    assertThat(vm.valueOf(referent(youngReference))).isEqualTo(1);
    assertThat(vm.valueOf(referent(oldReference))).isEqualTo(2);
    vm.collect(true);
    assertThat(takePending()).containsExactlyInAnyOrder(youngReference.oop, oldReference.oop);
  }

  @Example
  void anUnreachableReferenceIsNotEnqueued() {
    referenceToGarbage(WEAK_REFERENCE, vm.newNode(1)).set(0);
    vm.collect(true);
    assertThat(takePending()).isEmpty();
  }

  @Example
  void softReferencesGiveWayBeforeTheHeapIsExhausted() {
    Handle strong = vm.heldNode(1);
    Handle toStrong = reference(SOFT_REFERENCE, strong);
    for (int i = 0; i < 300; i++) {
      long array = vm.heap.allocateArray(vm.self, vm.bytes, 200_000);
      assertThat(array).isNotZero();
      referenceToGarbage(SOFT_REFERENCE, array);
    }
    assertThat(takePending()).hasSizeGreaterThan(200);
    assertThat(referent(toStrong)).isEqualTo(strong.oop);
  }

  @Example
  void aSoftReferenceThatLayUnusedForLongIsCleared() {
    Handle clockHolder =
        vm.self.handle(vm.heap.allocateInstance(vm.self, vm.references.get(SOFT_REFERENCE)));
    vm.heap.references().setSoftClock(clockHolder, vm.offsets.softTimestamp());
    Handle soft = referenceToGarbage(SOFT_REFERENCE, vm.newNode(1));
    vm.model.putLong(soft.oop, vm.offsets.softTimestamp(), -TimeUnit.HOURS.toMillis(1));
    vm.model.putLong(clockHolder.oop, vm.offsets.softTimestamp(), -1);
    vm.collect(true);
    assertThat(takePending()).containsExactly(soft.oop);
    assertThat(vm.model.getLong(clockHolder.oop, vm.offsets.softTimestamp()))
        .isEqualTo(vm.heap.references().softClock());
  }

  @Example
  void aCollectionWakesTheReferenceHandler() throws Exception {
    Handle weak = referenceToGarbage(WEAK_REFERENCE, vm.newNode(1));
    FutureTask<Void> handler =
        TestThread.blocked(vm.safepoints)
            .start(
                Thread.ofPlatform().daemon(),
                self -> {
                  vm.heap.references().awaitPending(self);
                  assertThat(takePending()).containsExactly(weak.oop);
                });
    vm.collect(false);
    handler.get(60, TimeUnit.SECONDS);
  }
}
