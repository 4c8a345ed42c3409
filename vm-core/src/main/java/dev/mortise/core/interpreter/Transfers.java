package dev.mortise.core.interpreter;

import static dev.mortise.core.interpreter.Operand.extra;
import static dev.mortise.core.interpreter.Operand.immediate;
import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.code.Cell;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;

/** The parts of the {@link FastLoop}'s calls and jumps, which the host inlines into it. */
final class Transfers {
  private Transfers() {}

  /** The first cell of the method that a call is linked to. */
  static long linkedMethod(long at) {
    UNSAFE.loadFence();
    return at + UNSAFE.getInt(null, at + Cell.RECEIVER);
  }

  /** The call's entry for this klass id or method key, if it has one, and otherwise some other. */
  static long receiverEntry(long at, long id) {
    UNSAFE.loadFence();
    long first = UNSAFE.getLong(null, at + Cell.RECEIVER);
    if (idOf(first) == id) {
      return first;
    }
    long table = at + UNSAFE.getInt(null, at + Cell.RECEIVERS);
    return UNSAFE.getLong(null, Cell.receiverSlot(table, id));
  }

  static long idOf(long receiverEntry) {
    return receiverEntry >>> Integer.SIZE;
  }

  /** One of the arguments that are in the cell itself. */
  static long argument(long at, long fp, int index) {
    return registerAt(at + Cell.ARGUMENTS + (long) index * Character.BYTES, fp);
  }

  private static long registerAt(long operand, long fp) {
    return UNSAFE.getLong(null, fp + ((long) UNSAFE.getChar(null, operand) << 3));
  }

  /** Writes the site, the way back and the arguments, and returns the callee's frame. */
  static long pushFrame(long at, long fp) {
    long callee = fp + immediate(at);
    UNSAFE.putLong(null, callee - Frame.SLOT_BYTES, at);
    UNSAFE.putLong(null, callee, UNSAFE.getLong(null, at + Cell.SITE));
    // To copy an argument that the call does not have is cheaper than to ask.
    UNSAFE.putLong(null, callee + Frame.SLOT_BYTES, argument(at, fp, 0));
    UNSAFE.putLong(null, callee + 2 * Frame.SLOT_BYTES, argument(at, fp, 1));
    long count = UNSAFE.getChar(null, at + Cell.B);
    if (count > 2) {
      UNSAFE.putLong(null, callee + 3 * Frame.SLOT_BYTES, argument(at, fp, 2));
      UNSAFE.putLong(null, callee + 4 * Frame.SLOT_BYTES, argument(at, fp, 3));
      if (count > Cell.NEAR_ARGUMENTS) {
        passFurtherArguments(at, fp, callee, callee + count * Frame.SLOT_BYTES);
      }
    }
    return callee;
  }

  /** Not a counted loop, which the host would unroll for a length that no call has. */
  private static void passFurtherArguments(long at, long fp, long callee, long last) {
    long operand = Cell.list(at);
    long slot = callee + Cell.NEAR_ARGUMENTS * Frame.SLOT_BYTES;
    do {
      slot += Frame.SLOT_BYTES;
      UNSAFE.putLong(null, slot, registerAt(operand, fp));
      operand += Character.BYTES;
    } while (slot != last);
  }

  /** The cell of the call that made this frame, which an interpreted caller has left below it. */
  static long callOf(long fp) {
    return UNSAFE.getLong(null, fp - Frame.SLOT_BYTES);
  }

  /** Whether the loop may enter the method from the call, which it then counts. */
  static boolean admitsCall(JavaThread self, long at, long fp, long method) {
    // An armed poll lowers the word, so one comparison checks for that and for overflow.
    if (fp + immediate(at) + UNSAFE.getLong(null, method + Cell.ROOM) > self.pollWord) {
      return false;
    }
    // The host never prunes a switch, so its code serves a VM that counts and one that does not.
    return switch (extra(at)) {
      case 0 -> true;
      default -> spend(method + Cell.CALL_BUDGET, Integer.MAX_VALUE) && count(at + Cell.CALLS);
    };
  }

  /** The same for a back edge. */
  static boolean admitsLoop(JavaThread self, long at) {
    return switch (extra(at)) {
      case 0 -> self.pollWord != 0;
      default -> spend(at + UNSAFE.getInt(null, at + Cell.WIDE), self.pollWord);
    };
  }

  /** An armed poll takes the same branch as a spent budget, which the host has surely seen. */
  private static boolean spend(long budget, long pollWord) {
    int left = UNSAFE.getInt(null, budget);
    if (((left - 1L) | (pollWord - 1)) < 0) {
      return false;
    }
    UNSAFE.putInt(null, budget, left - 1);
    return true;
  }

  private static boolean count(long counter) {
    UNSAFE.putInt(null, counter, UNSAFE.getInt(null, counter) + 1);
    return true;
  }

  /** The cell to which a SWITCH goes. */
  static long switchTarget(long at, int key) {
    long cases = Cell.list(at);
    long keys = immediate(at);
    long guess = Integer.toUnsignedLong(key - keyOf(cases, 0));
    long index = guess < keys && keyOf(cases, guess) == key ? guess : search(cases, keys, key);
    long chosen = cases + index * Cell.CASE_BYTES;
    switch (extra(at)) {
      case 0 -> {}
      default -> count(chosen + Cell.CASE_HITS);
    }
    return at + UNSAFE.getInt(null, chosen + Cell.CASE_TARGET);
  }

  private static long search(long cases, long keys, int key) {
    long low = 0;
    long high = keys;
    while (low < high) {
      long middle = (low + high) >>> 1;
      int found = keyOf(cases, middle);
      if (found == key) {
        return middle;
      } else if (found < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return keys;
  }

  private static int keyOf(long cases, long index) {
    return UNSAFE.getInt(null, cases + index * Cell.CASE_BYTES + Cell.CASE_KEY);
  }
}
