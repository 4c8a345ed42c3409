package dev.mortise.core.natives.lang;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** {@code java.lang.ref}. */
public record ReferenceNatives(Vm vm) {
  @Native
  public @Oop long getAndClearReferencePendingList() {
    return vm.heap().references().takePending();
  }

  @Native
  public boolean hasReferencePendingList() {
    return vm.heap().references().hasPending();
  }

  @Native
  public void waitForReferencePendingList(JavaThread self) {
    vm.heap().references().awaitPending(self);
  }

  @Native(leaf = true)
  public boolean refersTo0(@Oop long reference, @Oop long object) {
    return vm.model().getRef(reference, vm.core().collectorOffsets.referent()) == object;
  }

  @Native(leaf = true)
  public void clear0(@Oop long reference) {
    vm.model().putRef(reference, vm.core().collectorOffsets.referent(), Oops.NULL);
  }

  @Native(leaf = true)
  public static boolean isFinalizationEnabled() {
    return true;
  }

  /** Only for statistics, which this VM does not keep. */
  @Native(leaf = true)
  public static void reportComplete(@Oop long finalized) {}
}
