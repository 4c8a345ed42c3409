package dev.mortise.core.code;

import static org.objectweb.asm.Opcodes.*;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.object.CoreClasses;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;

/** Translates the bytecodes that neither jump nor lock. */
record Expressions(
    ConstantPool pool,
    Bytecode bytecode,
    MethodPlan plan,
    CodeBuffer code,
    OperandStack stack,
    CoreClasses core,
    ObjectModel model) {
  private static final int NO_IMMEDIATE_FORM = -1;

  /** The element types of the array loads and stores, in opcode order. */
  private static final String ELEMENT_TYPES = "IJFDLBCS";

  /** The element types of newarray, from T_BOOLEAN on. */
  private static final String NEW_ARRAY_TYPES = "ZCFDBSIJ";

  /** The result types from I2L to I2S. */
  private static final String CONVERSION_RESULTS = "JFDIFDIJDIJFIII";

  void translate(int bci, int opcode) {
    if (opcode <= Bytecode.LDC2_W) {
      constant(bci, opcode);
    } else if (opcode <= ALOAD || (opcode >= ISTORE && opcode <= ASTORE)) {
      local(opcode, bytecode.u1(bci + 1));
    } else if (opcode <= Bytecode.ALOAD_3) {
      local(ILOAD + (opcode - Bytecode.ILOAD_0) / 4, (opcode - Bytecode.ILOAD_0) % 4);
    } else if (opcode <= SALOAD) {
      arrayLoad(BasicType.of(ELEMENT_TYPES.charAt(opcode - IALOAD)));
    } else if (opcode <= Bytecode.ASTORE_3) {
      local(ISTORE + (opcode - Bytecode.ISTORE_0) / 4, (opcode - Bytecode.ISTORE_0) % 4);
    } else if (opcode <= SASTORE) {
      arrayStore(BasicType.of(ELEMENT_TYPES.charAt(opcode - IASTORE)));
    } else if (opcode <= SWAP) {
      shuffle(opcode);
    } else if (opcode >= INEG && opcode <= DNEG) {
      unary(Op.INEG + opcode - INEG, Kind.ALL.get(opcode - INEG));
    } else if (opcode >= I2L && opcode <= I2S) {
      unary(Op.I2L + opcode - I2L, Kind.of(BasicType.of(CONVERSION_RESULTS.charAt(opcode - I2L))));
    } else if (opcode <= DCMPG && opcode != IINC) {
      arithmetic(opcode);
    } else {
      other(bci, opcode);
    }
  }

  private void constant(int bci, int opcode) {
    switch (opcode) {
      case NOP -> {}
      case ACONST_NULL -> stack.pushConstant(Kind.REFERENCE, Oops.NULL);
      case LCONST_0, LCONST_1 -> stack.pushConstant(Kind.LONG, opcode - LCONST_0);
      case FCONST_0, FCONST_1, FCONST_2 ->
          stack.pushConstant(Kind.FLOAT, Float.floatToRawIntBits((float) (opcode - FCONST_0)));
      case DCONST_0, DCONST_1 ->
          stack.pushConstant(Kind.DOUBLE, Double.doubleToRawLongBits(opcode - DCONST_0));
      case BIPUSH -> stack.pushConstant(Kind.INT, bytecode.s1(bci + 1));
      case SIPUSH -> stack.pushConstant(Kind.INT, bytecode.s2(bci + 1));
      case LDC -> poolConstant(bytecode.u1(bci + 1));
      case Bytecode.LDC_W, Bytecode.LDC2_W -> poolConstant(bytecode.u2(bci + 1));
      default -> stack.pushConstant(Kind.INT, opcode - ICONST_0);
    }
  }

  private void poolConstant(int index) {
    switch (pool.tag(index)) {
      case ConstantPool.INTEGER -> stack.pushConstant(Kind.INT, pool.intBits(index));
      case ConstantPool.FLOAT -> stack.pushConstant(Kind.FLOAT, pool.intBits(index));
      case ConstantPool.LONG -> stack.pushConstant(Kind.LONG, pool.longBits(index));
      case ConstantPool.DOUBLE -> stack.pushConstant(Kind.DOUBLE, pool.longBits(index));
      case ConstantPool.DYNAMIC ->
          produce(Op.LOAD_CONSTANT, kindOfMember(index), 0, new ConstantLink(index));
      default -> produce(Op.LOAD_CONSTANT, Kind.REFERENCE, 0, new ConstantLink(index));
    }
  }

  private void local(int opcode, int local) {
    if (opcode <= ALOAD) {
      stack.pushLocal(Kind.ALL.get(opcode - ILOAD), plan.register(local));
    } else if (opcode <= ASTORE) {
      stack.storeTo(plan.register(local));
    } else {
      throw unknown(opcode);
    }
  }

  private void increment(int local, int amount) {
    int register = plan.register(local);
    stack.detachFrom(register);
    code.emit(Op.IADD_K, Kind.INT, register, register, amount);
  }

  private void arrayLoad(BasicType type) {
    int op =
        switch (type) {
          case BYTE -> Op.LOAD_BYTE;
          case CHAR -> Op.LOAD_CHAR;
          case SHORT -> Op.LOAD_SHORT;
          case INT, FLOAT -> Op.LOAD_32;
          case LONG, DOUBLE -> Op.LOAD_64;
          default -> Op.LOAD_REF;
        };
    int index = stack.pop();
    int array = stack.pop();
    code.emit(
        op, Kind.of(type), stack.pushResult(Kind.of(type)), array, withArrayBase(index, type));
  }

  private void arrayStore(BasicType type) {
    int op =
        switch (type) {
          case BYTE -> Op.STORE_BYTE;
          case CHAR, SHORT -> Op.STORE_16;
          case INT, FLOAT -> Op.STORE_32;
          case LONG, DOUBLE -> Op.STORE_64;
          default -> Op.STORE_REF;
        };
    int[] operands = stack.pop(3);
    code.emit(op, Kind.of(type), operands[2], operands[0], withArrayBase(operands[1], type));
  }

  private int withArrayBase(int index, BasicType type) {
    return index | model.arrayBase(type) << Word.REGISTER_BITS;
  }

  private void shuffle(int opcode) {
    if (opcode == POP || opcode == POP2) {
      stack.drop(1 + opcode - POP);
    } else if (opcode == SWAP) {
      stack.duplicate(1, 1);
      stack.drop(1);
    } else {
      stack.duplicate(1 + (opcode - DUP) / 3, (opcode - DUP) % 3);
    }
  }

  void unary(int op, Kind result) {
    int operand = stack.pop();
    code.emit(op, result, stack.pushResult(result), operand, 0);
  }

  private void arithmetic(int opcode) {
    switch (opcode) {
      case IADD -> binary(Op.IADD, Op.IADD_K, Kind.INT);
      case ISUB -> subtract(Op.ISUB, Op.IADD_K, Kind.INT);
      case IMUL -> binary(Op.IMUL, Op.IMUL_K, Kind.INT);
      case IDIV -> binary(Op.IDIV, Op.IDIV_K, Kind.INT);
      case IREM -> binary(Op.IREM, Op.IREM_K, Kind.INT);
      case ISHL -> binary(Op.ISHL, Op.ISHL_K, Kind.INT);
      case ISHR -> binary(Op.ISHR, Op.ISHR_K, Kind.INT);
      case IUSHR -> binary(Op.IUSHR, Op.IUSHR_K, Kind.INT);
      case LADD -> binary(Op.LADD, Op.LADD_K, Kind.LONG);
      case LSUB -> subtract(Op.LSUB, Op.LADD_K, Kind.LONG);
      case LMUL, LDIV, LREM -> binary(Op.LADD + (opcode - LADD) / 4, NO_IMMEDIATE_FORM, Kind.LONG);
      case LSHL -> binary(Op.LSHL, Op.LSHL_K, Kind.LONG);
      case LSHR -> binary(Op.LSHR, Op.LSHR_K, Kind.LONG);
      case LUSHR -> binary(Op.LUSHR, Op.LUSHR_K, Kind.LONG);
      case IAND, LAND -> binary(Op.AND, Op.AND_K, Kind.ALL.get(opcode - IAND));
      case IOR, LOR -> binary(Op.OR, NO_IMMEDIATE_FORM, Kind.ALL.get(opcode - IOR));
      case IXOR, LXOR -> binary(Op.XOR, NO_IMMEDIATE_FORM, Kind.ALL.get(opcode - IXOR));
      case FADD, FSUB, FMUL, FDIV, FREM ->
          binary(Op.FADD + (opcode - FADD) / 4, NO_IMMEDIATE_FORM, Kind.FLOAT);
      case DADD, DSUB, DMUL, DDIV, DREM ->
          binary(Op.DADD + (opcode - DADD) / 4, NO_IMMEDIATE_FORM, Kind.DOUBLE);
      default -> binary(Op.LCMP + opcode - LCMP, NO_IMMEDIATE_FORM, Kind.INT);
    }
  }

  private void subtract(int op, int addImmediate, Kind kind) {
    if (stack.topIsConstant(Word.C_SHIFT + 1)) {
      stack.pushConstant(kind, -stack.popConstant());
      binary(op, addImmediate, kind);
    } else {
      binary(op, NO_IMMEDIATE_FORM, kind);
    }
  }

  private void binary(int op, int immediateOp, Kind result) {
    boolean immediate =
        immediateOp != NO_IMMEDIATE_FORM
            && stack.topIsConstant(Word.C_SHIFT)
            && !(Operands.mayThrow(op) && stack.topConstant() == 0);
    int right = immediate ? stack.popConstant() : stack.pop();
    int left = stack.pop();
    code.emit(immediate ? immediateOp : op, result, stack.pushResult(result), left, right);
  }

  private void other(int bci, int opcode) {
    switch (opcode) {
      case IINC -> increment(bytecode.u1(bci + 1), bytecode.s1(bci + 2));
      case Bytecode.WIDE -> {
        if (bytecode.u1(bci + 1) == IINC) {
          increment(bytecode.u2(bci + 2), bytecode.s2(bci + 4));
        } else {
          local(bytecode.u1(bci + 1), bytecode.u2(bci + 2));
        }
      }
      case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> field(opcode, bytecode.u2(bci + 1));
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
          invoke(opcode, bytecode.u2(bci + 1));
      case NEW -> produce(Op.NEW, Kind.REFERENCE, 0, typeAt(bci));
      case NEWARRAY -> {
        TypeLink link = new TypeLink(0);
        link.klass =
            core.arrayOf(BasicType.of(NEW_ARRAY_TYPES.charAt(bytecode.u1(bci + 1) - T_BOOLEAN)));
        produce(Op.NEW_ARRAY_QUICK, Kind.REFERENCE, stack.pop(), link);
      }
      case ANEWARRAY -> produce(Op.NEW_ARRAY, Kind.REFERENCE, stack.pop(), typeAt(bci));
      case MULTIANEWARRAY -> {
        int[] lengths = stack.pop(bytecode.u1(bci + 3));
        code.emitWithArguments(
            Op.NEW_MULTI_ARRAY,
            Kind.REFERENCE,
            stack.pushResult(Kind.REFERENCE),
            lengths,
            typeAt(bci));
      }
      case ARRAYLENGTH -> unary(Op.ARRAY_LENGTH, Kind.INT);
      case CHECKCAST -> code.emit(Op.CHECK_CAST, null, stack.topRegister(), 0, typeAt(bci));
      case INSTANCEOF -> produce(Op.INSTANCE_OF, Kind.INT, stack.pop(), typeAt(bci));
      default -> throw unknown(opcode);
    }
  }

  private void field(int opcode, int index) {
    Kind kind = kindOfMember(index);
    FieldLink link = new FieldLink(index, opcode == GETSTATIC || opcode == PUTSTATIC);
    if (link.isStatic) {
      produce(Op.STATICS, Kind.REFERENCE, 0, new ConstantLink(index));
    }
    if (opcode == GETSTATIC || opcode == GETFIELD) {
      produce(Op.GET_FIELD, kind, stack.pop(), link);
      return;
    }
    int[] operands = stack.pop(2);
    int value = link.isStatic ? 0 : 1;
    code.emit(Op.PUT_FIELD, kind, operands[value], operands[1 - value], link);
  }

  private void invoke(int opcode, int index) {
    String descriptor = pool.memberDescriptor(index);
    if (opcode == INVOKESPECIAL
        && pool.tag(index) == ConstantPool.METHOD
        && descriptor.equals("()V")
        && pool.memberName(index).equals("<init>")
        && pool.text(pool.ownerIndex(index)).equals("java/lang/Object")) {
      code.emit(Op.OBJECT_INIT, null, stack.pop(), 0, 0);
      return;
    }
    Signature signature = new Signature(descriptor);
    List<Kind> kinds = new ArrayList<>(1 + signature.parameters().size());
    if (opcode != INVOKESTATIC && opcode != INVOKEDYNAMIC) {
      kinds.add(Kind.REFERENCE);
    }
    for (BasicType parameter : signature.parameters()) {
      kinds.add(Kind.of(parameter));
    }
    int[] arguments = stack.pop(kinds.size());
    Kind result = signature.result() == BasicType.VOID ? null : Kind.of(signature.result());
    int destination = result == null ? stack.nextRegister() : stack.pushResult(result);
    code.emitWithArguments(
        Op.INVOKE, result, destination, arguments, new CallLink(index, opcode, kinds));
  }

  private void produce(int op, Kind result, int operand, Link link) {
    code.emit(op, result, stack.pushResult(result), operand, link);
  }

  private TypeLink typeAt(int bci) {
    return new TypeLink(bytecode.u2(bci + 1));
  }

  private Kind kindOfMember(int index) {
    return Kind.of(BasicType.of(pool.memberDescriptor(index).charAt(0)));
  }

  private static GuestThrow unknown(int opcode) {
    return GuestThrow.of("java/lang/VerifyError", "Bad instruction: " + opcode);
  }
}
