package dev.mortise.core.natives.platform.foreign;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.platform.posix.Processor;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;

/**
 * Where one value of a C call travels; the host's reading of a guest's {@code VMStorage}.
 *
 * @param word for {@link Role#VALUE}, its position among the words of the {@link CallShape}
 */
record Location(Role role, int word, boolean isVector) {
  /** What a value is for. */
  enum Role {
    /** The first three are in the order of the guest's {@code StubLocations}. */
    FUNCTION,
    RESULT_BUFFER,
    ERRNO_BUFFER,
    VALUE,
    /** An offset into the heap array that is the value before it. */
    OFFSET,
    /** The number of vector registers in a variadic call, which the host's linker supplies. */
    VECTOR_COUNT
  }

  private static final int INTEGER = 0;
  private static final int VECTOR = 1;
  private static final int STACK = Processor.IS_AARCH64 ? 2 : 3;

  /** The numbers of the integer argument registers; on x86-64 rdi, rsi, rdx, rcx, r8 and r9. */
  private static final List<Integer> INTEGER_ARGUMENTS =
      Processor.IS_AARCH64 ? List.of(0, 1, 2, 3, 4, 5, 6, 7) : List.of(7, 6, 2, 1, 8, 9);

  static List<Location> ofAll(GuestObjects objects, @Oop long storages) {
    List<Location> locations = new ArrayList<>();
    for (int i = 0; i < objects.model().arrayLength(storages); i++) {
      long storage = objects.model().getElement(storages, i);
      locations.add(
          storage == Oops.NULL
              ? special(Role.OFFSET)
              : of(objects.getInt(storage, "type"), objects.getInt(storage, "indexOrOffset")));
    }
    return locations;
  }

  private static Location of(int type, int index) {
    if (type == VECTOR) {
      return new Location(Role.VALUE, CallShape.INTEGER_REGISTERS + index, true);
    } else if (type == STACK) {
      int word = CallShape.INTEGER_REGISTERS + CallShape.VECTOR_REGISTERS + index / Long.BYTES;
      return new Location(Role.VALUE, word, false);
    } else if (type != INTEGER) {
      return special(Role.values()[index]);
    } else if (INTEGER_ARGUMENTS.contains(index)) {
      return new Location(Role.VALUE, INTEGER_ARGUMENTS.indexOf(index), false);
    } else if (!Processor.IS_AARCH64) {
      return special(Role.VECTOR_COUNT);
    }
    throw GuestThrow.of(
        "java/lang/UnsupportedOperationException",
        "on AArch64 Mortise cannot return a struct of more than 16 bytes by value");
  }

  private static Location special(Role role) {
    return new Location(role, 0, false);
  }
}
