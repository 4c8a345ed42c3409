package dev.mortise.core.code;

import java.util.ArrayList;
import java.util.List;

/**
 * The operand stack at translation time. Each position has a register of its own, but a loaded
 * local or a constant stays where it is until it must move, so most loads cost no instruction.
 */
final class OperandStack {
  private static final int NONE = -1;

  /** In a register, or else a constant; {@code producer} is the instruction that wrote it. */
  private record Value(Kind kind, int register, long bits, int producer) {}

  private final CodeBuffer code;
  private final int base;
  private final List<Value> values = new ArrayList<>();

  OperandStack(CodeBuffer code, int base) {
    this.code = code;
    this.base = base;
  }

  /** The register of the next value to be pushed. */
  int nextRegister() {
    return base + values.size();
  }

  void pushLocal(Kind kind, int register) {
    values.add(new Value(kind, register, 0, NONE));
  }

  void pushConstant(Kind kind, long bits) {
    values.add(new Value(kind, NONE, bits, NONE));
  }

  /** Pushes the result of the next instruction, and returns the register that it must write. */
  int pushResult(Kind kind) {
    int register = nextRegister();
    values.add(new Value(kind, register, 0, code.size()));
    return register;
  }

  /** Whether the top is a constant that fits an instruction's field which starts at that bit. */
  boolean topIsConstant(int shift) {
    return values.getLast().register == NONE && Word.fits(values.getLast().bits, shift);
  }

  int topConstant() {
    return (int) values.getLast().bits;
  }

  int popConstant() {
    return (int) values.removeLast().bits;
  }

  int topRegister() {
    if (values.getLast().register == NONE) {
      settle(values.size() - 1);
    }
    return values.getLast().register;
  }

  int pop() {
    int register = topRegister();
    values.removeLast();
    return register;
  }

  /** Pops that many values, and gives their registers deepest first. */
  int[] pop(int count) {
    int[] registers = new int[count];
    for (int i = count - 1; i >= 0; i--) {
      registers[i] = pop();
    }
    return registers;
  }

  void drop(int slots) {
    for (int count = countValues(values.size(), slots); count > 0; count--) {
      values.removeLast();
    }
  }

  /** Pops into a local; where it can, the instruction that made the value writes it there. */
  void storeTo(int local) {
    Value value = values.removeLast();
    detachFrom(local);
    if (value.producer == NONE || !code.redirect(value.producer, local)) {
      copy(value, local);
    }
  }

  /** Saves the values that still stand for a local which is about to change. */
  void detachFrom(int local) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).register == local) {
        settle(i);
      }
    }
  }

  /** The dup family: copies the top {@code slots} to below the {@code skipped} under them. */
  void duplicate(int slots, int skipped) {
    int top = values.size();
    int copied = countValues(top, slots);
    int bottom = top - copied - countValues(top - copied, skipped);
    for (int i = top - copied; i < top; i++) {
      Value value = values.get(i);
      values.add(new Value(value.kind, value.register, value.bits, NONE));
    }
    if (skipped == 0) {
      return;
    }
    // Top down, so that each register is read before it is written.
    for (int i = top + copied - 1; i >= bottom; i--) {
      if (i < top) {
        values.set(i, values.get(i >= bottom + copied ? i - copied : top + i - bottom));
      }
      if (values.get(i).register >= base) {
        settle(i);
      }
    }
  }

  private int countValues(int top, int slots) {
    int count = 0;
    for (int left = slots; left > 0; count++) {
      left -= values.get(top - 1 - count).kind.bytecodeSlots();
    }
    return count;
  }

  /**
   * Puts every value in its own register, as all paths to a jump target must; gives their kinds.
   */
  List<Kind> settleAll() {
    List<Kind> kinds = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      settle(i);
      kinds.add(values.get(i).kind);
    }
    return kinds;
  }

  /** Starts at a jump target. */
  void reset(List<Kind> kinds) {
    values.clear();
    for (Kind kind : kinds) {
      pushLocal(kind, nextRegister());
    }
  }

  private void settle(int position) {
    Value value = values.get(position);
    copy(value, base + position);
    values.set(position, new Value(value.kind, base + position, 0, NONE));
  }

  private void copy(Value value, int register) {
    if (value.register == NONE) {
      code.emitConstant(value.kind, register, value.bits);
    } else if (value.register != register) {
      code.emit(Op.MOVE, value.kind, register, value.register, 0);
    }
  }
}
