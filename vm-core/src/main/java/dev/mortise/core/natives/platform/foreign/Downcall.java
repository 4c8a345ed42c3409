package dev.mortise.core.natives.platform.foreign;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.Entry;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oops;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry through which guest code calls C functions of one type. It has no frame of its own. */
@SuppressWarnings("restricted")
final class Downcall extends Entry {
  private final ObjectModel model;
  private final ThreadLocal<@Nullable JavaThread> caller;
  private final GuestType type;
  private final List<Location> arguments;
  private final CallShape shape;
  private final boolean mayBlock;
  private final MethodHandle function;
  private final long resultBytes;

  Downcall(
      ObjectModel model,
      ThreadLocal<@Nullable JavaThread> caller,
      GuestType type,
      List<Location> arguments,
      CallShape shape,
      boolean mayBlock) {
    this.model = model;
    this.caller = caller;
    this.type = type;
    this.arguments = arguments;
    this.shape = shape;
    this.mayBlock = mayBlock;
    resultBytes = shape.result().byteSize();
    // Any function may be called as a variadic one.
    MethodHandle linked =
        Linker.nativeLinker()
            .downcallHandle(
                shape.descriptor(),
                Linker.Option.captureCallState("errno"),
                Linker.Option.firstVariadicArg(0));
    function =
        CallShape.convertVectors(
                linked, 3, "longBitsToDouble", MethodType.methodType(double.class, long.class))
            .asSpreader(long[].class, shape.words());
  }

  @Override
  public long invoke(JavaThread self, long fp) {
    long[] words = new long[shape.words()];
    long target = 0;
    long resultBuffer = 0;
    long errnoBuffer = 0;
    for (int i = 0; i < arguments.size(); i++) {
      Location location = arguments.get(i);
      switch (location.role()) {
        case FUNCTION -> target = argument(fp, i);
        case RESULT_BUFFER -> resultBuffer = argument(fp, i);
        case ERRNO_BUFFER -> errnoBuffer = argument(fp, i);
        case VALUE -> words[location.word()] = argument(fp, i);
        case OFFSET, VECTOR_COUNT -> {}
      }
    }
    self.anchor(fp, UNSAFE.getLong(fp));
    try (Scratch scratch = new Scratch()) {
      long results = scratch.buffer(resultBytes + Long.BYTES);
      long errno = errnoBuffer != 0 ? errnoBuffer : results + resultBytes;
      if (mayBlock) {
        callBlocked(self, target, words, results, errno);
      } else {
        call(target, words, results, errno);
      }
      for (int i = 0; resultBuffer != 0 && i < shape.vectorResults().size(); i++) {
        UNSAFE.putLong(
            resultBuffer + shape.bufferOffset(i), UNSAFE.getLong(results + (long) i * Long.BYTES));
      }
      return CallShape.narrow(UNSAFE.getLong(results), type.result());
    }
  }

  /** Only a critical call, during which no object moves, may point into the heap. */
  private long argument(long fp, int index) {
    long value = Frame.argument(fp, index);
    if (type.parameters().get(index) != BasicType.OBJECT) {
      return value;
    }
    long offset = Frame.argument(fp, index + 1);
    return value == Oops.NULL ? offset : model.address(value, offset);
  }

  private void callBlocked(JavaThread self, long target, long[] words, long results, long errno) {
    JavaThread outer = caller.get();
    caller.set(self);
    try (Blocked _ = new Blocked(self)) {
      call(target, words, results, errno);
    } finally {
      caller.set(outer);
    }
  }

  private void call(long target, long[] words, long results, long errno) {
    try {
      MemorySegment _ =
          (MemorySegment)
              function.invokeExact(
                  MemorySegment.ofAddress(target),
                  SegmentAllocator.prefixAllocator(
                      MemorySegment.ofAddress(results).reinterpret(resultBytes)),
                  MemorySegment.ofAddress(errno).reinterpret(Integer.BYTES),
                  words);
    } catch (Throwable e) {
      throw new IllegalStateException("a downcall failed", e);
    }
  }
}
