package dev.mortise.core.code;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Which registers hold a value that may still be used, and of what kind. Verified code only uses a
 * register as what every path has put there, so this alone gives exact reference maps.
 *
 * <p>A set has one bit for each (register, kind). Callers must not change the sets.
 */
public final class Liveness {
  private static final int KINDS = Kind.ALL.size();

  private final RegisterCode code;
  private final BitSet[] before;

  Liveness(RegisterCode code) {
    this.code = code;
    before = new BitSet[code.words.length];
    Arrays.fill(before, new BitSet());
    int[] starts = new int[before.length];
    int count = 0;
    for (int pc = 0; pc < before.length; pc += Operands.length(code.word(pc))) {
      starts[count++] = pc;
    }
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int i = count - 1; i >= 0; i--) {
        BitSet live = across(starts[i]);
        Operands.visitUses(code, starts[i], (register, kind) -> live.set(bit(register, kind)));
        changed |= !live.equals(before[starts[i]]);
        before[starts[i]] = live;
      }
    }
  }

  @SuppressWarnings("EnumOrdinal") // The numbering never leaves this class.
  public static int bit(int register, Kind kind) {
    return register * KINDS + kind.ordinal();
  }

  public static int registerOf(int bit) {
    return bit / KINDS;
  }

  public static Kind kindOf(int bit) {
    return Kind.ALL.get(bit % KINDS);
  }

  /** What is live as the instruction begins. */
  public BitSet before(int pc) {
    return before[pc];
  }

  /** What outlives the instruction, whether it completes or throws: neither operands nor result. */
  public BitSet across(int pc) {
    long word = code.word(pc);
    int op = Word.op(word);
    BitSet live = new BitSet();
    int next = pc + Operands.length(word);
    if (Operands.fallsThrough(op) && next < before.length) {
      live.or(before[next]);
    }
    if (Operands.jumps(op)) {
      live.or(before[Word.immediate(word)]);
    }
    if (code.links[pc] instanceof SwitchTable table) {
      for (int target : table.targets) {
        live.or(before[target]);
      }
    }
    if (Operands.written(code, pc) != null) {
      live.clear(Word.a(word) * KINDS, (Word.a(word) + 1) * KINDS);
    }
    if (Operands.mayThrow(op)) {
      for (Handler handler : code.handlersAt(pc)) {
        live.or(before[handler.target()]);
      }
    }
    return live;
  }
}
