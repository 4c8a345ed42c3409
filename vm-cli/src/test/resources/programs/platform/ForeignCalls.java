import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.atomic.*;

/** Calls to and from C, and a shared arena that is closed while it is being read. */
public class ForeignCalls {
  static final Linker LINKER = Linker.nativeLinker();

  static MethodHandle c(String name, FunctionDescriptor type, Linker.Option... options) {
    return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), type, options);
  }

  static MemorySegment upcall(String name, FunctionDescriptor type, Arena arena) throws Exception {
    return LINKER.upcallStub(
        MethodHandles.lookup().findStatic(ForeignCalls.class, name, type.toMethodType()), type, arena);
  }

  static int compare(MemorySegment left, MemorySegment right) {
    System.gc();
    return Integer.compare(left.get(JAVA_INT, 0), right.get(JAVA_INT, 0));
  }

  static MemorySegment swap(MemorySegment pair, float scale, byte add) {
    MemorySegment result = Arena.ofAuto().allocate(16, 8);
    result.set(JAVA_DOUBLE, 0, pair.get(JAVA_LONG, 0) * scale);
    result.set(JAVA_LONG, 8, (long) pair.get(JAVA_DOUBLE, 8) + add);
    return result;
  }

  static long onNativeThread(long argument) {
    return Thread.currentThread().isDaemon() ? argument + 1 : 0;
  }

  public static void main(String[] args) throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      downcalls(arena);
      upcalls(arena);
    }
    closeWhileReading();
  }

  static void downcalls(Arena arena) throws Throwable {
    MethodHandle strlen = c("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS), Linker.Option.critical(true));
    System.out.println((long) strlen.invokeExact(MemorySegment.ofArray("on heap\0".getBytes()).asSlice(3)));
    System.out.println((float) c("ldexpf", FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT, JAVA_INT)).invokeExact(-1.5f, 3));
    MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
    MethodHandle close = c("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"));
    System.out.println((int) close.invokeExact(state, -1) + " " + state.get(JAVA_INT, 0));
    MethodHandle ldiv = c("ldiv", FunctionDescriptor.of(MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG), JAVA_LONG, JAVA_LONG));
    System.out.println(Arrays.toString(((MemorySegment) ldiv.invoke(arena, -47L, 5L)).toArray(JAVA_LONG)));
    MemorySegment text = arena.allocate(100);
    c("sprintf", FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT, JAVA_DOUBLE, JAVA_INT, JAVA_INT,
            JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG), Linker.Option.firstVariadicArg(2))
        .invokeExact(text, arena.allocateFrom("%d %.2f %d %d %d %d %d %d %ld"), 1, 2.5, 3, 4, 5, 6, -7, 8, 1L << 40);
    System.out.println(text.getString(0));
    SymbolLookup maths = SymbolLookup.libraryLookup("libm.so.6", arena);
    System.out.println(maths.find("cos").isPresent() + " " + maths.find("no_such_symbol").isPresent());
  }

  static void upcalls(Arena arena) throws Throwable {
    AddressLayout toInt = ADDRESS.withTargetLayout(JAVA_INT);
    MemorySegment numbers = arena.allocateFrom(JAVA_INT, 5, -2, 9, 0);
    c("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
        .invokeExact(numbers, 4L, 4L, upcall("compare", FunctionDescriptor.of(JAVA_INT, toInt, toInt), arena));
    System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));
    FunctionDescriptor mixed = FunctionDescriptor.of(MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_LONG),
        MemoryLayout.structLayout(JAVA_LONG, JAVA_DOUBLE), JAVA_FLOAT, JAVA_BYTE);
    MemorySegment pair = arena.allocateFrom(JAVA_LONG, 6, Double.doubleToLongBits(40));
    pair = (MemorySegment) LINKER.downcallHandle(upcall("swap", mixed, arena), mixed).invoke(arena, pair, 0.25f, (byte) -3);
    System.out.println(pair.get(JAVA_DOUBLE, 0) + " " + pair.get(JAVA_LONG, 8));
    MemorySegment word = arena.allocate(JAVA_LONG);
    c("pthread_create", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG))
        .invokeExact(word, 0L, upcall("onNativeThread", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG), arena), 41L);
    c("pthread_join", FunctionDescriptor.ofVoid(JAVA_LONG, ADDRESS)).invokeExact(word.get(JAVA_LONG, 0), word);
    System.out.println(word.get(JAVA_LONG, 0));
  }

  /** The segment is so large that freeing it unmaps it, and a late read would be a crash. */
  static void closeWhileReading() throws InterruptedException {
    AtomicInteger refused = new AtomicInteger();
    for (int round = 0; round < 20; round++) {
      Arena arena = Arena.ofShared();
      MemorySegment segment = arena.allocate(40 << 20);
      Thread reader = new Thread(() -> {
        try {
          while (segment.get(JAVA_LONG, 1 << 20) == 0) {}
        } catch (IllegalStateException closed) {
          refused.incrementAndGet();
        }
      });
      reader.start();
      Thread.sleep(2);
      arena.close();
      reader.join();
    }
    System.out.println("refused " + refused);
  }
}
