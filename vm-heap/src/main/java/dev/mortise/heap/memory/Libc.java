package dev.mortise.heap.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/**
 * Calls into the C library. Every call has one shape, six integers in and one out, because each new
 * shape costs start-up time and a callee ignores the registers that it does not need. Cast the
 * result of a function that returns {@code int}: the upper half is undefined.
 */
@SuppressWarnings("restricted")
public final class Libc {
  private static final StructLayout CALL_STATE = Linker.Option.captureStateLayout();
  private static final long ERRNO_OFFSET = CALL_STATE.byteOffset(PathElement.groupElement("errno"));

  private static final MethodHandle DOWNCALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
              Linker.Option.captureCallState("errno"));

  /** Belongs to the Java thread, so a virtual thread keeps its errno when it changes carrier. */
  private static final ThreadLocal<MemorySegment> LAST_CALL =
      new ThreadLocal<>() {
        @Override
        protected MemorySegment initialValue() {
          return Arena.ofAuto().allocate(CALL_STATE);
        }
      };

  private Libc() {}

  /** Returns the address of a C library function, or throws {@link UnsatisfiedLinkError}. */
  public static long symbol(String name) {
    Optional<MemorySegment> found = Linker.nativeLinker().defaultLookup().find(name);
    if (found.isEmpty()) {
      throw new UnsatisfiedLinkError("The C library has no " + name);
    }
    return found.get().address();
  }

  public static long call(long function) {
    return call(function, 0, 0, 0, 0, 0, 0);
  }

  public static long call(long function, long a0) {
    return call(function, a0, 0, 0, 0, 0, 0);
  }

  public static long call(long function, long a0, long a1) {
    return call(function, a0, a1, 0, 0, 0, 0);
  }

  public static long call(long function, long a0, long a1, long a2) {
    return call(function, a0, a1, a2, 0, 0, 0);
  }

  public static long call(long function, long a0, long a1, long a2, long a3) {
    return call(function, a0, a1, a2, a3, 0, 0);
  }

  public static long call(long function, long a0, long a1, long a2, long a3, long a4) {
    return call(function, a0, a1, a2, a3, a4, 0);
  }

  public static long call(long function, long a0, long a1, long a2, long a3, long a4, long a5) {
    try {
      return (long)
          DOWNCALL.invokeExact(
              MemorySegment.ofAddress(function), LAST_CALL.get(), a0, a1, a2, a3, a4, a5);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("A downcall threw a checked exception", e);
    }
  }

  /** Returns errno as this thread's last call left it. */
  public static int errno() {
    return Memory.UNSAFE.getInt(LAST_CALL.get().address() + ERRNO_OFFSET);
  }
}
