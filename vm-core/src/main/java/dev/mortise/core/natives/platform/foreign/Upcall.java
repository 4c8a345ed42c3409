package dev.mortise.core.natives.platform.foreign;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.natives.platform.system.AttachedThread;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.safepoint.VmHalted;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A C function that runs a guest's method handle. */
@SuppressWarnings("restricted")
final class Upcall implements AutoCloseable {
  private final Vm vm;
  private final ThreadLocal<@Nullable JavaThread> caller;
  private final Handle target;
  private final GuestType type;
  private final List<Location> arguments;
  private final CallShape shape;
  private final Arena arena = Arena.ofShared();

  Upcall(
      Vm vm,
      ThreadLocal<@Nullable JavaThread> caller,
      @Oop long target,
      List<Location> arguments,
      CallShape shape) {
    this.vm = vm;
    this.caller = caller;
    this.target = vm.heap().globalHandle(target);
    this.arguments = arguments;
    this.shape = shape;
    type = GuestType.of(vm.objects(), vm.objects().get(target, "type"));
  }

  /** Makes the function, and gives its address. */
  long link() {
    MethodHandle receive;
    try {
      receive =
          MethodHandles.lookup()
              .bind(this, "receive", MethodType.methodType(MemorySegment.class, long[].class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("receive", e);
    }
    MethodHandle fromRegisters =
        CallShape.convertVectors(
            receive.asCollector(long[].class, shape.words()),
            0,
            "doubleToRawLongBits",
            MethodType.methodType(long.class, double.class));
    return Linker.nativeLinker().upcallStub(fromRegisters, shape.descriptor(), arena).address();
  }

  /** A thread that C made has no guest stack, so it waits for a guest thread to do its work. */
  MemorySegment receive(long[] words) {
    CompletableFuture<long[]> results = new CompletableFuture<>();
    JavaThread self = caller.get();
    if (self == null) {
      AttachedThread.start(vm, "Upcall", attached -> results.complete(run(attached, words)));
    } else {
      try {
        self.leaveBlocked();
        results.complete(run(self, words));
        self.enterBlocked();
      } catch (VmHalted halted) {
        // Nothing can unwind through C, so the thread stays below, waiting for no result.
      }
    }
    return MemorySegment.ofArray(results.join());
  }

  private long[] run(JavaThread self, long[] words) {
    int resultCount = shape.vectorResults().size();
    try (Scratch scratch = new Scratch()) {
      long buffer = scratch.zeroed(shape.bufferOffset(resultCount));
      long[] values = new long[1 + arguments.size()];
      values[0] = target.oop();
      for (int i = 0; i < arguments.size(); i++) {
        Location location = arguments.get(i);
        values[1 + i] =
            location.role() == Location.Role.RESULT_BUFFER
                ? buffer
                : CallShape.narrow(words[location.word()], type.parameters().get(i));
      }
      long entry = vm.objects().get(vm.objects().get(target.oop(), "form"), "vmentry");
      long result = vm.handleLinkers().targetOf(entry).call(self, values);
      long[] results = new long[resultCount];
      Arrays.setAll(
          results, i -> resultCount == 1 ? result : UNSAFE.getLong(buffer + shape.bufferOffset(i)));
      return results;
    }
  }

  @Override
  public void close() {
    arena.close();
    vm.heap().release(target);
  }
}
