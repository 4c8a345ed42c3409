package dev.mortise.core.natives.platform.foreign;

import dev.mortise.core.natives.platform.posix.Processor;
import dev.mortise.heap.oop.BasicType;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;

/**
 * The shape of a C call, once the guest has decided where each value travels.
 *
 * <p>The host's linker is told of a function that takes every argument register, then the stack as
 * whole words, and returns a struct that travels in the result registers. So a call is an array of
 * words, whatever its C types were, and only the guest needs to know the calling convention.
 *
 * @param vectorResults for each result register, whether it is a floating-point one
 */
record CallShape(int stackWords, List<Boolean> vectorResults) {
  static final int INTEGER_REGISTERS = Processor.IS_AARCH64 ? 8 : 6;
  static final int VECTOR_REGISTERS = 8;

  static CallShape of(List<Location> arguments, List<Location> results) {
    int words = INTEGER_REGISTERS + VECTOR_REGISTERS;
    for (Location argument : arguments) {
      words = Math.max(words, argument.word() + 1);
    }
    return new CallShape(
        words - INTEGER_REGISTERS - VECTOR_REGISTERS,
        results.isEmpty() ? List.of(false) : results.stream().map(Location::isVector).toList());
  }

  int words() {
    return INTEGER_REGISTERS + VECTOR_REGISTERS + stackWords;
  }

  MemoryLayout result() {
    return MemoryLayout.structLayout(
        vectorResults.stream().map(CallShape::layout).toArray(MemoryLayout[]::new));
  }

  FunctionDescriptor descriptor() {
    MemoryLayout[] arguments = new MemoryLayout[words()];
    Arrays.setAll(
        arguments,
        word -> layout(word >= INTEGER_REGISTERS && word < INTEGER_REGISTERS + VECTOR_REGISTERS));
    return FunctionDescriptor.of(result(), arguments);
  }

  private static MemoryLayout layout(boolean vector) {
    return vector ? ValueLayout.JAVA_DOUBLE : ValueLayout.JAVA_LONG;
  }

  /**
   * Passes each vector register of a handle, whose words start there, through a method of Double.
   */
  static MethodHandle convertVectors(
      MethodHandle handle, int firstWord, String conversion, MethodType type) {
    try {
      MethodHandle[] filters = new MethodHandle[VECTOR_REGISTERS];
      Arrays.fill(filters, MethodHandles.publicLookup().findStatic(Double.class, conversion, type));
      return MethodHandles.filterArguments(handle, firstWord + INTEGER_REGISTERS, filters);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(conversion, e);
    }
  }

  /** Where a result register lies in the buffer through which the guest passes several. */
  long bufferOffset(int result) {
    long offset = 0;
    for (boolean vector : vectorResults.subList(0, result)) {
      offset += vector ? 2 * Long.BYTES : Long.BYTES;
    }
    return offset;
  }

  /** A C value, whose upper bits are undefined, as a guest register holds it. */
  static long narrow(long value, BasicType type) {
    return switch (type) {
      case BOOLEAN -> (byte) value != 0 ? 1 : 0;
      case BYTE -> (byte) value;
      case CHAR -> (char) value;
      case SHORT -> (short) value;
      case INT, FLOAT -> (int) value;
      default -> value;
    };
  }
}
