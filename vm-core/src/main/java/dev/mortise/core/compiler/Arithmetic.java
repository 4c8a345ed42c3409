package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Op;
import dev.mortise.heap.oop.BasicType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** One arithmetic instruction of the host, which computes just as the guest's does. */
final class Arithmetic extends Node {
  /**
   * The host's opcodes from {@link Op#IADD} to {@link Op#I2S}; those of AND to XOR are for ints.
   */
  private static final int[] OPCODES = {
    Opcodes.IADD, Opcodes.ISUB, Opcodes.IMUL, Opcodes.IDIV, Opcodes.IREM, Opcodes.ISHL,
    Opcodes.ISHR, Opcodes.IUSHR, Opcodes.LADD, Opcodes.LSUB, Opcodes.LMUL, Opcodes.LDIV,
    Opcodes.LREM, Opcodes.LSHL, Opcodes.LSHR, Opcodes.LUSHR, Opcodes.IAND, Opcodes.IOR,
    Opcodes.IXOR, Opcodes.FADD, Opcodes.FSUB, Opcodes.FMUL, Opcodes.FDIV, Opcodes.FREM,
    Opcodes.DADD, Opcodes.DSUB, Opcodes.DMUL, Opcodes.DDIV, Opcodes.DREM, Opcodes.LCMP,
    Opcodes.FCMPL, Opcodes.FCMPG, Opcodes.DCMPL, Opcodes.DCMPG, Opcodes.IADD, Opcodes.IMUL,
    Opcodes.IDIV, Opcodes.IREM, Opcodes.ISHL, Opcodes.ISHR, Opcodes.IUSHR, Opcodes.LADD,
    Opcodes.LSHL, Opcodes.LSHR, Opcodes.LUSHR, Opcodes.IAND
  };

  final int opcode;

  private Arithmetic(int opcode, Kind kind, Node... inputs) {
    super(kind, divides(opcode) ? Effect.PINNED : Effect.PURE, inputs);
    this.opcode = opcode;
  }

  static int opcodeOf(int op, Kind result) {
    if (op >= Op.INEG) {
      return op <= Op.DNEG ? Opcodes.INEG + op - Op.INEG : Opcodes.I2L + op - Op.I2L;
    }
    int opcode = OPCODES[op - Op.IADD];
    boolean bitwise = opcode == Opcodes.IAND || opcode == Opcodes.IOR || opcode == Opcodes.IXOR;
    return bitwise && result == Kind.LONG ? opcode + 1 : opcode;
  }

  static boolean divides(int opcode) {
    return opcode == Opcodes.IDIV
        || opcode == Opcodes.IREM
        || opcode == Opcodes.LDIV
        || opcode == Opcodes.LREM;
  }

  boolean isLinear() {
    return opcode == Opcodes.IADD
        || opcode == Opcodes.ISUB
        || opcode == Opcodes.IMUL
        || opcode == Opcodes.ISHL;
  }

  /** The mask in {@code x & mask}, if it is a constant that clears the sign of an int. */
  static @Nullable Constant maskOf(Node value) {
    return value instanceof Arithmetic and
            && and.opcode == Opcodes.IAND
            && and.inputs[1] instanceof Constant mask
            && mask.bits >= 0
        ? mask
        : null;
  }

  /** Whether a value is {@code (x & mask) % length}, as a hash table finds its bucket. */
  static boolean isRemainderBelow(Node value, Node length) {
    return value instanceof Arithmetic remainder
        && remainder.opcode == Opcodes.IREM
        && maskOf(remainder.inputs[0]) != null
        && remainder.inputs[1].equals(length);
  }

  /** Adds the operation to the graph, unless its result is known. */
  static Node build(GraphBuilder graph, int opcode, Kind kind, Node... inputs) {
    if (inputs[0] instanceof Constant left && inputs[inputs.length - 1] instanceof Constant right) {
      Long bits = fold(opcode, left.bits, right.bits);
      if (bits != null) {
        return new Constant(kind, kind == Kind.INT ? bits.intValue() : bits);
      }
    }
    return graph.add(new Arithmetic(opcode, kind, inputs));
  }

  /** What a field of that type gives back of a value; a conversion is added to the block. */
  static Node narrowed(Block block, Node value, BasicType type) {
    return switch (type) {
      case BYTE -> block.add(new Arithmetic(Opcodes.I2B, Kind.INT, value));
      case CHAR -> block.add(new Arithmetic(Opcodes.I2C, Kind.INT, value));
      case SHORT -> block.add(new Arithmetic(Opcodes.I2S, Kind.INT, value));
      default -> value;
    };
  }

  /** Folds what decides the paths through method handles; the host does the rest. */
  private static @Nullable Long fold(int opcode, long left, long right) {
    return switch (opcode) {
      case Opcodes.IADD, Opcodes.LADD -> left + right;
      case Opcodes.ISUB, Opcodes.LSUB -> left - right;
      case Opcodes.IMUL, Opcodes.LMUL -> left * right;
      case Opcodes.IAND, Opcodes.LAND -> left & right;
      case Opcodes.IOR, Opcodes.LOR -> left | right;
      case Opcodes.IXOR, Opcodes.LXOR -> left ^ right;
      case Opcodes.ISHL -> (long) ((int) left << (int) right);
      case Opcodes.ISHR -> (long) ((int) left >> (int) right);
      case Opcodes.IUSHR -> (long) ((int) left >>> (int) right);
      case Opcodes.LSHL -> left << (int) right;
      case Opcodes.LSHR -> left >> (int) right;
      case Opcodes.I2L, Opcodes.L2I -> left;
      case Opcodes.I2B -> (long) (byte) left;
      case Opcodes.I2C -> (long) (char) left;
      default -> null;
    };
  }

  @Override
  void emit(CodeWriter out) {
    out.pushAll(inputs, 0);
    if (opcode == Opcodes.IREM
        && maskOf(inputs[0]) != null
        && inputs[1] instanceof Access load
        && load.isLength()) {
      out.invoke(HostCalls.REMAINDER_UNSIGNED); // neither is negative, and this is quicker
    } else {
      out.code.visitInsn(opcode);
    }
    out.define(this);
  }
}
