package dev.mortise.core.classfile;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** A method's Code attribute. Positions are bytecode indexes ("bci"). */
public final class Bytecode {
  /** One row of the exception table; {@code catchType} is a pool index, or 0 for any. */
  public record TryRange(int start, int end, int handler, int catchType) {}

  /** A local variable, as the compiler's debug information describes it. */
  public record Variable(String name, String descriptor, int local) {}

  public static final int LDC_W = 19;
  public static final int LDC2_W = 20;
  public static final int ILOAD_0 = 26;
  public static final int ALOAD_3 = 45;
  public static final int ISTORE_0 = 59;
  public static final int ASTORE_0 = 75;
  public static final int ASTORE_3 = 78;
  public static final int WIDE = 196;
  public static final int GOTO_W = 200;
  public static final int JSR_W = 201;

  /** Instruction lengths by opcode; 0 where the length varies. */
  private static final String LENGTHS =
      "1111111111111111"
          + "2323322222111111"
          + "1111111111111111"
          + "1111112222211111"
          + "1111111111111111"
          + "1111111111111111"
          + "1111111111111111"
          + "1111111111111111"
          + "1111311111111111"
          + "1111111113333333"
          + "3333333332001111"
          + "1133333335532311"
          + "3311043355";

  private final ClassReader reader;
  private final ConstantPool pool;
  private final int attribute;
  private final int start;

  /** The method must have code. */
  public Bytecode(MemberInfo method) {
    reader = method.attributes().reader();
    pool = method.attributes().pool();
    attribute = method.attributes().find("Code");
    start = attribute + 8;
  }

  public int maxStack() {
    return reader.readUnsignedShort(attribute);
  }

  public int maxLocals() {
    return reader.readUnsignedShort(attribute + 2);
  }

  public int length() {
    return reader.readInt(attribute + 4);
  }

  public int u1(int bci) {
    return reader.readByte(start + bci);
  }

  public int s1(int bci) {
    return (byte) u1(bci);
  }

  public int u2(int bci) {
    return reader.readUnsignedShort(start + bci);
  }

  public int s2(int bci) {
    return reader.readShort(start + bci);
  }

  public int s4(int bci) {
    return reader.readInt(start + bci);
  }

  /** Where the instruction after this one starts. */
  public int next(int bci) {
    int opcode = u1(bci);
    return switch (opcode) {
      case WIDE -> bci + (u1(bci + 1) == Opcodes.IINC ? 6 : 4);
      case Opcodes.TABLESWITCH -> switchTable(bci) + 12 + 4 * caseCount(bci);
      case Opcodes.LOOKUPSWITCH -> switchTable(bci) + 8 + 8 * caseCount(bci);
      default -> bci + LENGTHS.charAt(opcode) - '0';
    };
  }

  /** The target of a jump, or -1 if the instruction is none. Switches are not jumps. */
  public int jumpTarget(int bci) {
    int opcode = u1(bci);
    if (!isJump(opcode)) {
      return -1;
    }
    return bci + (opcode >= GOTO_W ? s4(bci + 1) : s2(bci + 1));
  }

  public static boolean isJump(int opcode) {
    return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.JSR) || opcode >= Opcodes.IFNULL;
  }

  /** A switch's keys, ascending. */
  public int[] switchKeys(int bci) {
    int table = switchTable(bci);
    int[] keys = new int[caseCount(bci)];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = u1(bci) == Opcodes.TABLESWITCH ? s4(table + 4) + i : s4(table + 8 + 8 * i);
    }
    return keys;
  }

  /** A switch's targets: one for each key, then the default. */
  public int[] switchTargets(int bci) {
    int table = switchTable(bci);
    int stride = u1(bci) == Opcodes.TABLESWITCH ? 4 : 8;
    int[] targets = new int[caseCount(bci) + 1];
    for (int i = 0; i < targets.length - 1; i++) {
      targets[i] = bci + s4(table + 12 + stride * i);
    }
    targets[targets.length - 1] = bci + s4(table);
    return targets;
  }

  private int caseCount(int bci) {
    int table = switchTable(bci);
    return u1(bci) == Opcodes.TABLESWITCH ? s4(table + 8) - s4(table + 4) + 1 : s4(table + 4);
  }

  private static int switchTable(int bci) {
    return (bci + 4) & ~3;
  }

  public List<TryRange> tryRanges() {
    List<TryRange> ranges = new ArrayList<>();
    int count = u2(length());
    for (int at = length() + 2; ranges.size() < count; at += 8) {
      ranges.add(new TryRange(u2(at), u2(at + 2), u2(at + 4), u2(at + 6)));
    }
    return ranges;
  }

  public Attributes attributes() {
    return new Attributes(reader, pool, start + length() + 2 + 8 * u2(length()));
  }

  /** The source line of an instruction, or -1 if the class file does not say. */
  public int line(int bci) {
    Attributes attributes = attributes();
    int line = -1;
    int nearest = -1;
    int table = attributes.find("LineNumberTable");
    for (; table != Attributes.ABSENT; table = attributes.findAfter("LineNumberTable", table)) {
      int end = table + 2 + 4 * reader.readUnsignedShort(table);
      for (int at = table + 2; at < end; at += 4) {
        int from = reader.readUnsignedShort(at);
        if (from == bci) {
          return reader.readUnsignedShort(at + 2);
        }
        if (from < bci && from >= nearest) {
          nearest = from;
          line = reader.readUnsignedShort(at + 2);
        }
      }
    }
    return line;
  }

  /** The variables in scope at an instruction; none if the class was compiled without -g. */
  public List<Variable> variablesAt(int bci) {
    Attributes attributes = attributes();
    List<Variable> variables = new ArrayList<>();
    int table = attributes.find("LocalVariableTable");
    for (; table != Attributes.ABSENT; table = attributes.findAfter("LocalVariableTable", table)) {
      int end = table + 2 + 10 * reader.readUnsignedShort(table);
      for (int at = table + 2; at < end; at += 10) {
        int from = reader.readUnsignedShort(at);
        if (bci >= from && bci < from + reader.readUnsignedShort(at + 2)) {
          variables.add(
              new Variable(
                  attributes.pool().textAt(at + 4),
                  attributes.pool().textAt(at + 6),
                  reader.readUnsignedShort(at + 8)));
        }
      }
    }
    return variables;
  }
}
