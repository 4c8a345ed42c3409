package dev.mortise.core.code;

import org.jspecify.annotations.Nullable;

/** What each operation reads, writes and may do: the one table behind liveness and the compiler. */
public final class Operands {
  /** Receives the registers that an instruction reads, in operand order. */
  public interface UseVisitor {
    void visit(int register, Kind kind);
  }

  private Operands() {}

  /**
   * One letter each for a, b and c. Lower case reads and upper case writes an int, long (j), float,
   * double, reference (a), or the instruction's own kind (x); k is an immediate and t a target. An
   * exclamation mark follows if it may throw, and a full stop if it never falls through.
   */
  private static String form(int op) {
    return switch (op) {
      case Op.MOVE -> "Xx-";
      case Op.CONST, Op.CONST_WIDE, Op.LOAD_HANDLE, Op.LOAD_BITS -> "X--";
      case Op.IADD, Op.ISUB, Op.IMUL, Op.ISHL, Op.ISHR, Op.IUSHR -> "Iii";
      case Op.IDIV, Op.IREM -> "Iii!";
      case Op.LADD, Op.LSUB, Op.LMUL -> "Jjj";
      case Op.LDIV, Op.LREM -> "Jjj!";
      case Op.LSHL, Op.LSHR, Op.LUSHR -> "Jji";
      case Op.AND, Op.OR, Op.XOR -> "Xxx";
      case Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FREM -> "Fff";
      case Op.DADD, Op.DSUB, Op.DMUL, Op.DDIV, Op.DREM -> "Ddd";
      case Op.LCMP -> "Ijj";
      case Op.FCMPL, Op.FCMPG -> "Iff";
      case Op.DCMPL, Op.DCMPG -> "Idd";
      case Op.IADD_K, Op.IMUL_K, Op.IDIV_K, Op.IREM_K, Op.ISHL_K, Op.ISHR_K, Op.IUSHR_K -> "Iik";
      case Op.LADD_K, Op.LSHL_K, Op.LSHR_K, Op.LUSHR_K -> "Jjk";
      case Op.AND_K -> "Xxk";
      case Op.INEG, Op.I2B, Op.I2C, Op.I2S -> "Ii-";
      case Op.LNEG -> "Jj-";
      case Op.FNEG -> "Ff-";
      case Op.DNEG -> "Dd-";
      case Op.I2L -> "Ji-";
      case Op.I2F -> "Fi-";
      case Op.I2D -> "Di-";
      case Op.L2I -> "Ij-";
      case Op.L2F -> "Fj-";
      case Op.L2D -> "Dj-";
      case Op.F2I -> "If-";
      case Op.F2L -> "Jf-";
      case Op.F2D -> "Df-";
      case Op.D2I -> "Id-";
      case Op.D2L -> "Jd-";
      case Op.D2F -> "Fd-";
      case Op.IF_EQ, Op.IF_NE, Op.IF_LT, Op.IF_GE, Op.IF_GT, Op.IF_LE -> "xxt";
      case Op.IF_EQ_K, Op.IF_NE_K, Op.IF_LT_K, Op.IF_GE_K, Op.IF_GT_K, Op.IF_LE_K -> "x-t";
      case Op.GOTO, Op.LOOP -> "--t.";
      case Op.SWITCH, Op.RETURN_BOOLEAN -> "i--.";
      case Op.RETURN -> "x--.";
      case Op.RETURN_VOID -> "---.";
      case Op.THROW -> "a--!.";
      case Op.CATCH -> "A--";
      case Op.ARRAY_LENGTH, Op.INSTANCE_OF -> "Ia-!";
      case Op.LOAD_BYTE, Op.LOAD_CHAR, Op.LOAD_SHORT, Op.LOAD_32, Op.LOAD_64, Op.LOAD_REF -> "Xai!";
      case Op.STORE_BYTE, Op.STORE_16, Op.STORE_32, Op.STORE_64, Op.STORE_REF -> "xai!";
      case Op.GET_FIELD,
          Op.GET_BYTE,
          Op.GET_CHAR,
          Op.GET_SHORT,
          Op.GET_32,
          Op.GET_64,
          Op.GET_REF,
          Op.GET_VOLATILE ->
          "Xak!";
      case Op.PUT_FIELD,
          Op.PUT_BOOLEAN,
          Op.PUT_BYTE,
          Op.PUT_16,
          Op.PUT_32,
          Op.PUT_64,
          Op.PUT_REF,
          Op.PUT_VOLATILE ->
          "xak!";
      case Op.LOAD_CONSTANT, Op.STATICS -> "X--!";
      case Op.NEW, Op.NEW_QUICK -> "A--!";
      case Op.NEW_ARRAY, Op.NEW_ARRAY_QUICK -> "Ai-!";
      case Op.CHECK_CAST, Op.CHECK_CAST_QUICK, Op.OBJECT_INIT -> "a--!";
      case Op.INSTANCE_OF_QUICK -> "Ia-";
      case Op.SAVE_FLOOR -> "J--";
      case Op.MONITOR_ENTER -> "akk!";
      case Op.MONITOR_EXIT -> "ajk!";
      case Op.BREAKPOINT -> "---";
      case Op.CHECK_UNLOCKED -> "j--!";
      case Op.NEW_MULTI_ARRAY,
          Op.INVOKE,
          Op.INVOKE_STATIC,
          Op.INVOKE_DIRECT,
          Op.INVOKE_VIRTUAL,
          Op.INVOKE_LINKED ->
          "Xkk!";
      default -> throw new IllegalArgumentException("no operation " + op);
    };
  }

  public static boolean mayThrow(int op) {
    return form(op).contains("!");
  }

  public static boolean fallsThrough(int op) {
    return !form(op).endsWith(".");
  }

  /** Whether c is a jump target. */
  public static boolean jumps(int op) {
    return form(op).charAt(2) == 't';
  }

  public static boolean hasArgumentList(int op) {
    return op >= Op.NEW_MULTI_ARRAY && op <= Op.INVOKE_LINKED;
  }

  /** The number of words in the instruction that starts with this one. */
  public static int length(long word) {
    int op = Word.op(word);
    return hasArgumentList(op) ? Word.immediate(word) : op == Op.CONST_WIDE ? 2 : 1;
  }

  /** The kind that the instruction writes to register a, or null if it writes nothing. */
  public static @Nullable Kind written(RegisterCode code, int pc) {
    char letter = form(Word.op(code.word(pc))).charAt(0);
    return Character.isUpperCase(letter) ? kindOf(Character.toLowerCase(letter), code, pc) : null;
  }

  public static void visitUses(RegisterCode code, int pc, UseVisitor visitor) {
    long word = code.word(pc);
    if (hasArgumentList(Word.op(word))) {
      for (int i = 0; i < Word.b(word); i++) {
        visitor.visit(
            code.argument(pc, i),
            code.links[pc] instanceof CallLink call ? call.argumentKinds.get(i) : Kind.INT);
      }
      return;
    }
    String form = form(Word.op(word));
    for (int operand = 0; operand < 3; operand++) {
      Kind kind = kindOf(form.charAt(operand), code, pc);
      if (kind != null) {
        visitor.visit(Word.register(word, operand), kind);
      }
    }
  }

  private static @Nullable Kind kindOf(char letter, RegisterCode code, int pc) {
    return switch (letter) {
      case 'i' -> Kind.INT;
      case 'j' -> Kind.LONG;
      case 'f' -> Kind.FLOAT;
      case 'd' -> Kind.DOUBLE;
      case 'a' -> Kind.REFERENCE;
      case 'x' -> code.kind(pc);
      default -> null;
    };
  }
}
