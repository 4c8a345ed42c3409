package dev.mortise.core.verify;

import static org.objectweb.asm.Opcodes.*;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.meta.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each instruction demands of a state, and makes of it (JVMS 4.10.1.9). */
final class Effects {
  /** The order in which the instruction set lists its typed variants. */
  private static final String KINDS = "IJFDLBCS";

  private static final String NEWARRAY_TYPES = "ZCFDBSIJ";
  private static final int MAX_DIMENSIONS = 255;

  private final Hierarchy hierarchy;
  private final Method method;
  private final Bytecode code;
  private final MemberEffects members;

  Effects(Hierarchy hierarchy, Method method, Bytecode code) {
    this.hierarchy = hierarchy;
    this.method = method;
    this.code = code;
    members = new MemberEffects(hierarchy, code);
  }

  static boolean fallsThrough(int opcode) {
    return !(opcode >= GOTO && opcode <= RETURN) && opcode != ATHROW && opcode != Bytecode.GOTO_W;
  }

  void apply(State state, int bci) {
    int opcode = code.u1(bci);
    String simple = simpleEffect(opcode);
    if (simple != null) {
      int arrow = simple.indexOf('>');
      for (int i = arrow - 1; i >= 0; i--) {
        state.pop(Type.ofLetter(simple.charAt(i)));
      }
      if (arrow + 1 < simple.length()) {
        state.push(Type.ofLetter(simple.charAt(arrow + 1)));
      }
    } else if (opcode >= Bytecode.ILOAD_0 && opcode <= Bytecode.ALOAD_3) {
      useLocal(state, ILOAD + (opcode - Bytecode.ILOAD_0) / 4, (opcode - Bytecode.ILOAD_0) % 4);
    } else if (opcode >= Bytecode.ISTORE_0 && opcode <= Bytecode.ASTORE_3) {
      useLocal(state, ISTORE + (opcode - Bytecode.ISTORE_0) / 4, (opcode - Bytecode.ISTORE_0) % 4);
    } else {
      applyOther(state, bci, opcode);
    }
  }

  /** Operands, an arrow and the result, for the instructions that need no more thought. */
  private static @Nullable String simpleEffect(int opcode) {
    return switch (opcode) {
      case NOP, GOTO, Bytecode.GOTO_W -> ">";
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5, BIPUSH, SIPUSH ->
          ">I";
      case LCONST_0, LCONST_1 -> ">J";
      case FCONST_0, FCONST_1, FCONST_2 -> ">F";
      case DCONST_0, DCONST_1 -> ">D";
      case IADD, ISUB, IMUL, IDIV, IREM, ISHL, ISHR, IUSHR, IAND, IOR, IXOR -> "II>I";
      case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR -> "JJ>J";
      case FADD, FSUB, FMUL, FDIV, FREM -> "FF>F";
      case DADD, DSUB, DMUL, DDIV, DREM -> "DD>D";
      case LSHL, LSHR, LUSHR -> "JI>J";
      case INEG, I2B, I2C, I2S -> "I>I";
      case LNEG -> "J>J";
      case FNEG -> "F>F";
      case DNEG -> "D>D";
      case I2L -> "I>J";
      case I2F -> "I>F";
      case I2D -> "I>D";
      case L2I -> "J>I";
      case L2F -> "J>F";
      case L2D -> "J>D";
      case F2I -> "F>I";
      case F2L -> "F>J";
      case F2D -> "F>D";
      case D2I -> "D>I";
      case D2L -> "D>J";
      case D2F -> "D>F";
      case LCMP -> "JJ>I";
      case FCMPL, FCMPG -> "FF>I";
      case DCMPL, DCMPG -> "DD>I";
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, TABLESWITCH, LOOKUPSWITCH -> "I>";
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> "II>";
      default -> null;
    };
  }

  private void applyOther(State state, int bci, int opcode) {
    switch (opcode) {
      case ACONST_NULL -> state.push(Type.NULL);
      case LDC -> state.push(constant(code.u1(bci + 1), 1));
      case Bytecode.LDC_W -> state.push(constant(code.u2(bci + 1), 1));
      case Bytecode.LDC2_W -> state.push(constant(code.u2(bci + 1), 2));
      case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, IINC ->
          useLocal(state, opcode, code.u1(bci + 1));
      case Bytecode.WIDE -> useLocal(state, code.u1(bci + 1), code.u2(bci + 2));
      case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD ->
          state.push(popElement(state, KINDS.charAt(opcode - IALOAD)));
      case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> {
        state.pop(Type.ofLetter(KINDS.charAt(opcode - IASTORE)));
        popElement(state, KINDS.charAt(opcode - IASTORE));
      }
      case POP, POP2 -> state.popSlots(opcode - POP + 1);
      case DUP, DUP_X1, DUP_X2, DUP2, DUP2_X1, DUP2_X2 -> {
        List<Type> copied = state.popSlots((opcode - DUP) / 3 + 1);
        List<Type> passed = state.popSlots((opcode - DUP) % 3);
        state.pushAll(copied);
        state.pushAll(passed);
        state.pushAll(copied);
      }
      case SWAP -> {
        List<Type> upper = state.popSlots(1);
        List<Type> lower = state.popSlots(1);
        state.pushAll(upper);
        state.pushAll(lower);
      }
      case IF_ACMPEQ, IF_ACMPNE -> {
        state.popReference();
        state.popReference();
      }
      case IFNULL, IFNONNULL, MONITORENTER, MONITOREXIT -> state.popReference();
      case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN -> leave(state, opcode);
      case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD ->
          members.accessField(state, opcode, code.u2(bci + 1));
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
          members.invoke(state, opcode, bci);
      case NEW -> {
        Rejection.unless(!classOperand(bci).isArray(), "Illegal new instruction");
        state.replace(Type.uninitialized(bci), Type.TOP);
        state.push(Type.uninitialized(bci));
      }
      case NEWARRAY -> {
        int kind = code.u1(bci + 1) - T_BOOLEAN;
        Rejection.unless(
            kind >= 0 && kind < NEWARRAY_TYPES.length(), "Illegal primitive array type");
        newArray(state, Type.named("[" + NEWARRAY_TYPES.charAt(kind)), 1);
      }
      case ANEWARRAY -> newArray(state, classOperand(bci).arrayOf(), 1);
      case MULTIANEWARRAY -> newArray(state, classOperand(bci), code.u1(bci + 3));
      case ARRAYLENGTH -> {
        for (Type array : state.popReference().alternatives()) {
          Rejection.unless(
              array.isArray() || array.equals(Type.NULL),
              "Bad type on operand stack in arraylength");
        }
        state.push(Type.INT);
      }
      case ATHROW -> state.pop(Type.THROWABLE);
      case CHECKCAST, INSTANCEOF -> {
        Type target = classOperand(bci);
        state.pop(Type.OBJECT);
        state.push(opcode == CHECKCAST ? target : Type.INT);
      }
      default -> throw new Rejection("Bad instruction");
    }
  }

  private Type classOperand(int bci) {
    return hierarchy.classEntry(code.u2(bci + 1));
  }

  private Type constant(int index, int slots) {
    Type type =
        switch (hierarchy.tag(index)) {
          case ConstantPool.INTEGER -> Type.INT;
          case ConstantPool.FLOAT -> Type.FLOAT;
          case ConstantPool.LONG -> Type.LONG;
          case ConstantPool.DOUBLE -> Type.DOUBLE;
          case ConstantPool.STRING -> Type.named("java/lang/String");
          case ConstantPool.CLASS ->
              method.holder().file().majorVersion() < V1_5
                  ? Type.TOP
                  : Type.named("java/lang/Class");
          case ConstantPool.METHOD_HANDLE -> Type.named("java/lang/invoke/MethodHandle");
          case ConstantPool.METHOD_TYPE -> Type.named("java/lang/invoke/MethodType");
          case ConstantPool.DYNAMIC -> Type.of(method.holder().pool().memberDescriptor(index));
          default -> Type.TOP;
        };
    Rejection.unless(!type.equals(Type.TOP) && type.slots() == slots, "Invalid type in ldc");
    return type;
  }

  private static void useLocal(State state, int opcode, int index) {
    if (opcode >= ISTORE && opcode <= ASTORE) {
      state.setLocal(
          index,
          opcode == ASTORE
              ? state.popReference()
              : state.pop(Type.ofLetter(KINDS.charAt(opcode - ISTORE))));
      return;
    }
    Type found = state.local(index);
    Type wanted = opcode == IINC ? Type.INT : Type.ofLetter(KINDS.charAt(opcode - ILOAD));
    if (opcode == ALOAD ? !found.isReference() : !found.equals(wanted)) {
      throw new Rejection("Bad local variable type", found, wanted);
    }
    if (opcode != IINC) {
      state.push(found);
    }
  }

  /** Pops an index and an array of that kind, and returns the type of its elements. */
  private static Type popElement(State state, char kind) {
    state.pop(Type.INT);
    Type element = Type.NULL;
    for (Type array : state.popReference().alternatives()) {
      if (!array.equals(Type.NULL)) {
        if (!holds(array, kind)) {
          throw new Rejection("Bad type on operand stack", array, "an array of " + kind);
        }
        element = element.merge(array.element());
      }
    }
    return kind == 'L' ? element : Type.ofLetter(kind);
  }

  private static boolean holds(Type array, char kind) {
    if (kind == 'L' || !array.isArray()) {
      return array.hasReferenceElements();
    }
    char element = array.name().charAt(1);
    return element == kind || (kind == 'B' && element == 'Z');
  }

  private static void newArray(State state, Type array, int lengths) {
    Rejection.unless(array.dimensions() <= MAX_DIMENSIONS, "Array with too many dimensions");
    Rejection.unless(
        lengths > 0 && lengths <= array.dimensions(),
        "Illegal dimension in multianewarray instruction");
    for (int i = 0; i < lengths; i++) {
      state.pop(Type.INT);
    }
    state.push(array);
  }

  private void leave(State state, int opcode) {
    String result = method.signature().resultDescriptor();
    if (opcode == RETURN) {
      Rejection.unless(result.equals("V"), "Method expects a return value");
      Rejection.unless(
          !method.isConstructor() || !state.isThisUninitialized(),
          "Constructor must call super() or this() before return");
      return;
    }
    Rejection.unless(!result.equals("V"), "Method does not expect a return value");
    Type found =
        opcode == ARETURN
            ? state.popReference()
            : state.pop(Type.ofLetter(KINDS.charAt(opcode - IRETURN)));
    if (!hierarchy.isAssignable(found, Type.of(result))) {
      throw new Rejection("Bad return type", found, Type.of(result));
    }
  }
}
