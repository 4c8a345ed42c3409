package dev.mortise.core.verify;

import dev.mortise.core.classfile.Bytecode;
import java.util.BitSet;
import org.objectweb.asm.Opcodes;

/** Where the instructions of unchecked code start. Once that is known, any of them can be read. */
final class Instructions {
  private static final int SWITCH_HEADER_BYTES = 8;

  private final Bytecode code;
  private final int version;
  private final BitSet starts = new BitSet();
  private boolean hasSubroutines;

  Instructions(Bytecode code, int version) {
    this.code = code;
    this.version = version;
    for (int bci = 0; bci < code.length(); bci = checkedNext(bci)) {
      starts.set(bci);
    }
  }

  boolean startsAt(int bci) {
    return bci >= 0 && starts.get(bci);
  }

  boolean hasSubroutines() {
    return hasSubroutines;
  }

  private int checkedNext(int bci) {
    int opcode = code.u1(bci);
    Rejection.unless(opcode <= Bytecode.JSR_W, "Bad instruction");
    if (opcode == Bytecode.WIDE) {
      checkWithinCode(bci + 2L);
      opcode = code.u1(bci + 1);
      Rejection.unless(
          (opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD)
              || (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
              || opcode == Opcodes.IINC
              || opcode == Opcodes.RET,
          "Bad wide instruction");
    } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
      checkSwitch(bci, opcode == Opcodes.TABLESWITCH);
    }
    hasSubroutines |= opcode == Opcodes.JSR || opcode == Bytecode.JSR_W || opcode == Opcodes.RET;
    int next = code.next(bci);
    checkWithinCode(next);
    return next;
  }

  private void checkSwitch(int bci, boolean isTable) {
    int table = (bci + 4) & ~3;
    checkWithinCode((long) table + SWITCH_HEADER_BYTES + (isTable ? 4 : 0));
    for (int at = bci + 1; at < table && version < Opcodes.V1_7; at++) {
      Rejection.unless(code.u1(at) == 0, "Nonzero padding byte in lookupswitch or tableswitch");
    }
    long cases = isTable ? (long) code.s4(table + 8) - code.s4(table + 4) + 1 : code.s4(table + 4);
    Rejection.unless(
        cases >= (isTable ? 1 : 0) && cases < code.length(), "Bad number of cases in switch");
    checkWithinCode(code.next(bci));
    int[] keys = code.switchKeys(bci);
    for (int i = 1; i < keys.length; i++) {
      Rejection.unless(keys[i - 1] < keys[i], "Bad lookupswitch instruction");
    }
  }

  private void checkWithinCode(long end) {
    Rejection.unless(end <= code.length(), "Code stops in the middle of an instruction");
  }
}
