package dev.mortise.core.code;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.oop.BasicType;
import org.objectweb.asm.Opcodes;

/** Writes the {@link Cell} of an instruction, from its word and what its link has resolved. */
record Lowering(RegisterCode code, Cells cells, CodeSpace space, boolean counts) {
  /** Quickening never changes it. */
  static int cellBytes(long word) {
    return switch (Word.op(word)) {
      case Op.INVOKE -> Cell.CALL_BYTES;
      case Op.CONST_WIDE, Op.LOOP, Op.STORE_REF, Op.INSTANCE_OF -> Cell.WIDE_BYTES;
      case Op.CONST -> isInt(Word.constant(word)) ? Cell.BYTES : Cell.WIDE_BYTES;
      default -> Cell.BYTES;
    };
  }

  static int sideBytes(RegisterCode code, int pc) {
    int list = 0;
    if (code.links[pc] instanceof SwitchTable table) {
      list = table.targets.length * Cell.CASE_BYTES;
    } else if (code.links[pc] instanceof CallLink) {
      list = Math.max(0, Word.b(code.words[pc]) - Cell.NEAR_ARGUMENTS) * Character.BYTES;
    }
    return Long.BYTES + (int) Memory.alignUp(list, Long.BYTES);
  }

  private static boolean isInt(long value) {
    return value == (int) value;
  }

  void lower(int pc) {
    long word = code.words[pc];
    long cell = cells.at(pc);
    Link link = code.links[pc];
    int op = Word.op(word);
    int extra = Word.arrayBase(word);
    int c = Word.c(word);
    int immediate = Word.immediate(word);
    if (op >= Op.IF_EQ && op <= Op.LOOP) {
      // The loop adds a cell's length after every instruction.
      immediate = (int) (cells.at(immediate) - Cell.BYTES - cell);
    }
    switch (op) {
      case Op.CONST -> {
        immediate = (int) Word.constant(word);
        if (!isInt(Word.constant(word))) {
          op = Op.CONST_WIDE;
          UNSAFE.putLong(null, cell + Cell.WIDE, Word.constant(word));
        }
      }
      case Op.RETURN -> immediate = -1;
      case Op.RETURN_BOOLEAN -> immediate = 1;
      case Op.CONST_WIDE -> UNSAFE.putLong(null, cell + Cell.WIDE, code.words[pc + 1]);
      case Op.LOOP -> {
        extra = counts ? 1 : 0;
        UNSAFE.putInt(null, cell + Cell.WIDE, (int) (cells.entry + Cell.LOOP_BUDGET - cell));
      }
      case Op.SWITCH -> {
        extra = counts ? 1 : 0;
        immediate = cases(cell, (SwitchTable) link);
      }
      case Op.LOAD_HANDLE -> immediate = cells.numberOf(((ConstantLink) link).handle);
      case Op.GET_VOLATILE, Op.PUT_VOLATILE -> {
        extra = volatileForm(((FieldLink) link).field.type(), op);
        op = extra < 0 ? Cell.STOP : op;
      }
      case Op.NEW_QUICK -> {
        JavaClass type = (JavaClass) ((TypeLink) link).klass;
        immediate = type.id();
        c = type.instanceBytes();
        op = c > Character.MAX_VALUE ? Cell.STOP : op;
      }
      case Op.NEW_ARRAY_QUICK -> {
        ArrayKlass type = (ArrayKlass) ((TypeLink) link).klass;
        immediate = type.id();
        extra = space.model.bytesOf(type.elementType());
      }
      case Op.CHECK_CAST_QUICK, Op.INSTANCE_OF_QUICK -> {
        Klass type = ((TypeLink) link).klass;
        immediate = type.id();
        c = type.superCheckOffset();
        op = op == Op.INSTANCE_OF_QUICK && !type.isPrimary() ? Cell.INSTANCE_OF_SECONDARY : op;
      }
      case Op.INVOKE -> {
        extra = counts ? 1 : 0;
        int opcode = ((CallLink) link).opcode;
        c = opcode == Opcodes.INVOKEDYNAMIC || opcode == Opcodes.INVOKESTATIC ? 0 : 1;
        immediate = code.frameBytes;
        call(pc, cell, Word.b(word));
      }
      default -> {}
    }
    UNSAFE.putByte(null, cell + Cell.EXTRA, (byte) extra);
    UNSAFE.putChar(null, cell + Cell.A, (char) Word.a(word));
    UNSAFE.putChar(null, cell + Cell.B, (char) Word.b(word));
    UNSAFE.putChar(null, cell + Cell.C, (char) c);
    UNSAFE.putInt(null, cell + Cell.IMMEDIATE, immediate);
    UNSAFE.putByteRelease(null, cell, (byte) op);
  }

  /** Negative for the rare types. */
  private static int volatileForm(BasicType type, int op) {
    return switch (type) {
      case INT, FLOAT -> Cell.VOLATILE_32;
      case LONG, DOUBLE -> Cell.VOLATILE_64;
      case OBJECT -> Cell.VOLATILE_REF;
      case BOOLEAN, BYTE -> op == Op.GET_VOLATILE ? Cell.VOLATILE_BYTE : -1;
      default -> -1;
    };
  }

  /** Returns the number of keys. */
  private int cases(long cell, SwitchTable table) {
    long entry = Cell.list(cell);
    for (int i = 0; i < table.targets.length; i++, entry += Cell.CASE_BYTES) {
      UNSAFE.putInt(null, entry + Cell.CASE_KEY, i < table.keys.length ? table.keys[i] : 0);
      UNSAFE.putInt(null, entry + Cell.CASE_TARGET, (int) (cells.at(table.targets[i]) - cell));
    }
    return table.keys.length;
  }

  private void call(int pc, long cell, int arguments) {
    UNSAFE.putLong(null, cell + Cell.SITE, code.siteAcross(pc));
    UNSAFE.putLong(null, cell + Cell.RECEIVER, 0);
    UNSAFE.putInt(null, cell + Cell.RECEIVERS, (int) (space.noReceivers - cell));
    for (int i = 0; i < Math.max(arguments, Cell.NEAR_ARGUMENTS); i++) {
      // An argument that the call lacks is copied onto itself, which leaves an appendix as it is.
      int own = code.frameBytes / Frame.SLOT_BYTES + Frame.FIRST_ARGUMENT + i;
      long address =
          i < Cell.NEAR_ARGUMENTS
              ? cell + Cell.ARGUMENTS + (long) i * Character.BYTES
              : Cell.list(cell) + (long) (i - Cell.NEAR_ARGUMENTS) * Character.BYTES;
      UNSAFE.putChar(null, address, (char) (i < arguments ? code.argument(pc, i) : own));
    }
  }
}
