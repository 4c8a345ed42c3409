package dev.mortise.core.natives.lang;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;

/** System, Runtime and Shutdown. */
public record SystemNatives(Vm vm) {
  @Native
  public void setIn0(JavaThread self, Handle stream) {
    setStream(self, "in", stream);
  }

  @Native
  public void setOut0(JavaThread self, Handle stream) {
    setStream(self, "out", stream);
  }

  @Native
  public void setErr0(JavaThread self, Handle stream) {
    setStream(self, "err", stream);
  }

  private void setStream(JavaThread self, String field, Handle stream) {
    JavaClass system = vm.loaders().bootClass(self, "java/lang/System");
    vm.objects().setStatic(system, field, stream.oop());
  }

  @Native(leaf = true)
  public static long currentTimeMillis() {
    return System.currentTimeMillis();
  }

  @Native(leaf = true)
  public static long nanoTime() {
    return System.nanoTime();
  }

  @Native(leaf = true)
  public static int availableProcessors() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Native
  public long freeMemory() {
    return vm.heap().committedBytes() - vm.heap().usedBytes();
  }

  @Native
  public long totalMemory() {
    return vm.heap().committedBytes();
  }

  @Native
  public long maxMemory() {
    return vm.heap().maxBytes();
  }

  @Native
  public void gc(JavaThread self) {
    vm.heap().collect(self);
  }

  /** The VM has nothing to write out before it halts. */
  @Native(leaf = true)
  public static void beforeHalt() {}

  @Native
  @SuppressWarnings("DoNotCallSuggester") // The guest calls it.
  public void halt0(int status) {
    throw vm.threads().halt(status);
  }
}
