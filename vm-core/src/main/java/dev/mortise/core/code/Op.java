package dev.mortise.core.code;

/**
 * The operations of the register form. An instruction is a {@link Word} with operands a, b and c;
 * {@link Operands} says what each means. Where one operation serves several types, the
 * instruction's {@link RegisterCode#kind} tells which.
 *
 * <p>An operation that names a pool entry starts unresolved, and its first execution rewrites
 * ("quickens") it. Until the class that it needs is initialised, it stays as it is.
 */
public final class Op {
  // a = b; a = the 40-bit immediate; a = the next word.
  public static final int MOVE = 0;
  public static final int CONST = 1;
  public static final int CONST_WIDE = 2;

  // a = b op c.
  public static final int IADD = 3;
  public static final int ISUB = 4;
  public static final int IMUL = 5;
  public static final int IDIV = 6;
  public static final int IREM = 7;
  public static final int ISHL = 8;
  public static final int ISHR = 9;
  public static final int IUSHR = 10;
  public static final int LADD = 11;
  public static final int LSUB = 12;
  public static final int LMUL = 13;
  public static final int LDIV = 14;
  public static final int LREM = 15;
  public static final int LSHL = 16;
  public static final int LSHR = 17;
  public static final int LUSHR = 18;
  public static final int AND = 19;
  public static final int OR = 20;
  public static final int XOR = 21;
  public static final int FADD = 22;
  public static final int FSUB = 23;
  public static final int FMUL = 24;
  public static final int FDIV = 25;
  public static final int FREM = 26;
  public static final int DADD = 27;
  public static final int DSUB = 28;
  public static final int DMUL = 29;
  public static final int DDIV = 30;
  public static final int DREM = 31;
  public static final int LCMP = 32;
  public static final int FCMPL = 33;
  public static final int FCMPG = 34;
  public static final int DCMPL = 35;
  public static final int DCMPG = 36;

  // a = b op the immediate in c, which is not 0 for a division.
  public static final int IADD_K = 37;
  public static final int IMUL_K = 38;
  public static final int IDIV_K = 39;
  public static final int IREM_K = 40;
  public static final int ISHL_K = 41;
  public static final int ISHR_K = 42;
  public static final int IUSHR_K = 43;
  public static final int LADD_K = 44;
  public static final int LSHL_K = 45;
  public static final int LSHR_K = 46;
  public static final int LUSHR_K = 47;
  public static final int AND_K = 48;

  // a = op b, in the order of the JVM's opcodes.
  public static final int INEG = 49;
  public static final int LNEG = 50;
  public static final int FNEG = 51;
  public static final int DNEG = 52;
  public static final int I2L = 53;
  public static final int I2F = 54;
  public static final int I2D = 55;
  public static final int L2I = 56;
  public static final int L2F = 57;
  public static final int L2D = 58;
  public static final int F2I = 59;
  public static final int F2L = 60;
  public static final int F2D = 61;
  public static final int D2I = 62;
  public static final int D2L = 63;
  public static final int D2F = 64;
  public static final int I2B = 65;
  public static final int I2C = 66;
  public static final int I2S = 67;

  // Jump forward to c if a compares so with b: ints, longs or references. Opposites are paired.
  public static final int IF_EQ = 68;
  public static final int IF_NE = 69;
  public static final int IF_LT = 70;
  public static final int IF_GE = 71;
  public static final int IF_GT = 72;
  public static final int IF_LE = 73;

  // The same, with a signed 16-bit immediate in b.
  public static final int IF_EQ_K = 74;
  public static final int IF_NE_K = 75;
  public static final int IF_LT_K = 76;
  public static final int IF_GE_K = 77;
  public static final int IF_GT_K = 78;
  public static final int IF_LE_K = 79;

  // Jump to c. LOOP also counts and polls; every cycle but an exception's passes through one.
  public static final int GOTO = 80;
  public static final int LOOP = 81;

  // Jump by a, through a SwitchTable.
  public static final int SWITCH = 82;

  // Return a, its lowest bit, or nothing; throw a; a = the pending exception.
  public static final int RETURN = 83;
  public static final int RETURN_BOOLEAN = 84;
  public static final int RETURN_VOID = 85;
  public static final int THROW = 86;
  public static final int CATCH = 87;

  // a = the length of array b.
  public static final int ARRAY_LENGTH = 88;

  // a = b[c]. The word's top byte is the offset of element 0.
  public static final int LOAD_BYTE = 89;
  public static final int LOAD_CHAR = 90;
  public static final int LOAD_SHORT = 91;
  public static final int LOAD_32 = 92;
  public static final int LOAD_64 = 93;
  public static final int LOAD_REF = 94;

  // b[c] = a, likewise.
  public static final int STORE_BYTE = 95;
  public static final int STORE_16 = 96;
  public static final int STORE_32 = 97;
  public static final int STORE_64 = 98;
  public static final int STORE_REF = 99;

  // a = the field of b at offset c. GET_FIELD is unresolved; all have a FieldLink.
  public static final int GET_FIELD = 100;
  public static final int GET_BYTE = 101;
  public static final int GET_CHAR = 102;
  public static final int GET_SHORT = 103;
  public static final int GET_32 = 104;
  public static final int GET_64 = 105;
  public static final int GET_REF = 106;
  public static final int GET_VOLATILE = 107;

  // The field of b at offset c = a, likewise.
  public static final int PUT_FIELD = 108;
  public static final int PUT_BOOLEAN = 109;
  public static final int PUT_BYTE = 110;
  public static final int PUT_16 = 111;
  public static final int PUT_32 = 112;
  public static final int PUT_64 = 113;
  public static final int PUT_REF = 114;
  public static final int PUT_VOLATILE = 115;

  // a = what a ConstantLink names. LOAD_CONSTANT (ldc) and STATICS (the mirror that holds a static
  // field) are unresolved, and become LOAD_HANDLE or, for a primitive, LOAD_BITS.
  public static final int LOAD_CONSTANT = 116;
  public static final int STATICS = 117;
  public static final int LOAD_HANDLE = 118;
  public static final int LOAD_BITS = 119;

  // With a TypeLink, unresolved and then quick: a = new; a = new [b]; check a; a = b instanceof.
  public static final int NEW = 120;
  public static final int NEW_QUICK = 121;
  public static final int NEW_ARRAY = 122;
  public static final int NEW_ARRAY_QUICK = 123;
  public static final int CHECK_CAST = 124;
  public static final int CHECK_CAST_QUICK = 125;
  public static final int INSTANCE_OF = 126;
  public static final int INSTANCE_OF_QUICK = 127;

  // Object's constructor: registers a for finalization if its class asks for that.
  public static final int OBJECT_INIT = 128;

  // a = the top lock record, as the frame's floor. Lock a with the record at register b; c is the
  // tool's lock site, or 0. Unlock a
  // above the floor in b; c is 1 as a synchronized method ends. Check that all above a is unlocked.
  public static final int SAVE_FLOOR = 129;
  public static final int MONITOR_ENTER = 130;
  public static final int MONITOR_EXIT = 131;
  public static final int CHECK_UNLOCKED = 132;

  // a = the result, unless it is void; b arguments, four to each further word; c words in all.
  // INVOKE is unresolved. DIRECT has a receiver but no dispatch; LINKED may add an appendix.
  public static final int NEW_MULTI_ARRAY = 133;
  public static final int INVOKE = 134;
  public static final int INVOKE_STATIC = 135;
  public static final int INVOKE_DIRECT = 136;
  public static final int INVOKE_VIRTUAL = 137;
  public static final int INVOKE_LINKED = 138;

  // Calls the tool that asked for it. Only the interpreter meets one.
  public static final int BREAKPOINT = 139;

  private Op() {}
}
