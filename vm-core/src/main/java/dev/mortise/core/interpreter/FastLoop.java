package dev.mortise.core.interpreter;

import static dev.mortise.core.code.Cell.IMMEDIATE;
import static dev.mortise.core.interpreter.Operand.c;
import static dev.mortise.core.interpreter.Operand.element;
import static dev.mortise.core.interpreter.Operand.extra;
import static dev.mortise.core.interpreter.Operand.field;
import static dev.mortise.core.interpreter.Operand.nonZero;
import static dev.mortise.core.interpreter.Operand.register;
import static dev.mortise.core.interpreter.Operand.resolved;
import static dev.mortise.core.interpreter.Operand.setFloat;
import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.code.Cell;
import dev.mortise.core.code.Op;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Allocator;
import dev.mortise.heap.memory.IdTable;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Layout;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import jdk.internal.misc.Unsafe;

/**
 * The interpreter's inner loop: the common case of each instruction, calls and returns included. At
 * anything else it stops, and the {@link Interpreter} takes that one instruction.
 *
 * <p>It is one long method, shaped for the host's JIT. It has little state and makes no call that
 * is not inlined, since the host would otherwise keep that state in memory. It stays under 8,000
 * bytes of bytecode, beyond which the host compiles nothing. It has room for few more cases: the
 * host stops inlining after about 1,100 calls, those of Unsafe included. Whatever two cases compute
 * alike is hoisted above the switch and paid for by all. Registers are written whole, so that a
 * wide load never waits for a narrower store.
 */
final class FastLoop {
  private static final long SLOT = Frame.SLOT_BYTES;

  private final ObjectModel model;
  private final Semantics semantics;
  private final Allocator allocator;
  private final IdTable<Handle> handles;
  private final HandleLinkers linkers;

  FastLoop(
      Semantics semantics, Allocator allocator, IdTable<Handle> handles, HandleLinkers linkers) {
    this.linkers = linkers;
    model = semantics.model();
    this.semantics = semantics;
    this.allocator = allocator;
    this.handles = handles;
  }

  /**
   * Runs from a cell, and returns the first that it has not done, with that cell's frame in {@code
   * self.top}. It does not return from the frame that {@code self.top} names at first.
   */
  // Guest int arithmetic is meant to wrap, and the calls share their end.
  @SuppressWarnings({"NarrowCalculation", "IntLongMath", "LabelledBreakTarget"})
  long run(JavaThread self, long frame, long start) {
    Unsafe u = UNSAFE;
    Layout layout = model.layout();
    long fp = frame;
    long at = start;
    try {
      loop:
      while (true) {
        long a = fp + u.getChar(null, at + Cell.A) * SLOT;
        long b = fp + u.getChar(null, at + Cell.B) * SLOT;
        long method;
        step:
        {
          call:
          {
            switch (u.getByte(null, at) & 0xFF) {
              case Op.MOVE, Op.I2L -> u.putLong(null, a, u.getLong(null, b));
              case Op.CONST -> u.putLong(null, a, u.getInt(null, at + IMMEDIATE));
              case Op.CONST_WIDE -> {
                u.putLong(null, a, u.getLong(null, at + Cell.WIDE));
                at += Cell.WIDE_BYTES - Cell.BYTES;
              }
              case Op.IADD -> u.putLong(null, a, u.getInt(null, b) + u.getInt(null, c(at, fp)));
              case Op.ISUB -> u.putLong(null, a, u.getInt(null, b) - u.getInt(null, c(at, fp)));
              case Op.IMUL -> u.putLong(null, a, u.getInt(null, b) * u.getInt(null, c(at, fp)));
              case Op.IDIV ->
                  u.putLong(null, a, u.getInt(null, b) / (int) nonZero(u.getLong(null, c(at, fp))));
              case Op.IREM ->
                  u.putLong(null, a, u.getInt(null, b) % (int) nonZero(u.getLong(null, c(at, fp))));
              case Op.ISHL -> u.putLong(null, a, u.getInt(null, b) << u.getInt(null, c(at, fp)));
              case Op.ISHR -> u.putLong(null, a, u.getInt(null, b) >> u.getInt(null, c(at, fp)));
              case Op.IUSHR -> u.putLong(null, a, u.getInt(null, b) >>> u.getInt(null, c(at, fp)));
              case Op.LADD -> u.putLong(null, a, u.getLong(null, b) + u.getLong(null, c(at, fp)));
              case Op.LSUB -> u.putLong(null, a, u.getLong(null, b) - u.getLong(null, c(at, fp)));
              case Op.LMUL -> u.putLong(null, a, u.getLong(null, b) * u.getLong(null, c(at, fp)));
              case Op.LDIV ->
                  u.putLong(null, a, u.getLong(null, b) / nonZero(u.getLong(null, c(at, fp))));
              case Op.LREM ->
                  u.putLong(null, a, u.getLong(null, b) % nonZero(u.getLong(null, c(at, fp))));
              case Op.LSHL -> u.putLong(null, a, u.getLong(null, b) << u.getInt(null, c(at, fp)));
              case Op.LSHR -> u.putLong(null, a, u.getLong(null, b) >> u.getInt(null, c(at, fp)));
              case Op.LUSHR -> u.putLong(null, a, u.getLong(null, b) >>> u.getInt(null, c(at, fp)));
              case Op.AND -> u.putLong(null, a, u.getLong(null, b) & u.getLong(null, c(at, fp)));
              case Op.OR -> u.putLong(null, a, u.getLong(null, b) | u.getLong(null, c(at, fp)));
              case Op.XOR -> u.putLong(null, a, u.getLong(null, b) ^ u.getLong(null, c(at, fp)));
              case Op.FADD -> setFloat(a, u.getFloat(null, b) + u.getFloat(null, c(at, fp)));
              case Op.FSUB -> setFloat(a, u.getFloat(null, b) - u.getFloat(null, c(at, fp)));
              case Op.FMUL -> setFloat(a, u.getFloat(null, b) * u.getFloat(null, c(at, fp)));
              case Op.FDIV -> setFloat(a, u.getFloat(null, b) / u.getFloat(null, c(at, fp)));
              case Op.DADD ->
                  u.putDouble(null, a, u.getDouble(null, b) + u.getDouble(null, c(at, fp)));
              case Op.DSUB ->
                  u.putDouble(null, a, u.getDouble(null, b) - u.getDouble(null, c(at, fp)));
              case Op.DMUL ->
                  u.putDouble(null, a, u.getDouble(null, b) * u.getDouble(null, c(at, fp)));
              case Op.DDIV ->
                  u.putDouble(null, a, u.getDouble(null, b) / u.getDouble(null, c(at, fp)));
              case Op.LCMP ->
                  u.putLong(null, a, Long.compare(u.getLong(null, b), u.getLong(null, c(at, fp))));
              case Op.FCMPL ->
                  u.putLong(
                      null,
                      a,
                      Semantics.compare(u.getFloat(null, b), u.getFloat(null, c(at, fp)), -1));
              case Op.FCMPG ->
                  u.putLong(
                      null,
                      a,
                      Semantics.compare(u.getFloat(null, b), u.getFloat(null, c(at, fp)), 1));
              case Op.DCMPL ->
                  u.putLong(
                      null,
                      a,
                      Semantics.compare(u.getDouble(null, b), u.getDouble(null, c(at, fp)), -1));
              case Op.DCMPG ->
                  u.putLong(
                      null,
                      a,
                      Semantics.compare(u.getDouble(null, b), u.getDouble(null, c(at, fp)), 1));
              case Op.IADD_K ->
                  u.putLong(null, a, u.getInt(null, b) + u.getInt(null, at + IMMEDIATE));
              case Op.IMUL_K ->
                  u.putLong(null, a, u.getInt(null, b) * u.getInt(null, at + IMMEDIATE));
              case Op.IDIV_K ->
                  u.putLong(null, a, u.getInt(null, b) / u.getInt(null, at + IMMEDIATE));
              case Op.IREM_K ->
                  u.putLong(null, a, u.getInt(null, b) % u.getInt(null, at + IMMEDIATE));
              case Op.ISHL_K ->
                  u.putLong(null, a, u.getInt(null, b) << u.getInt(null, at + IMMEDIATE));
              case Op.ISHR_K ->
                  u.putLong(null, a, u.getInt(null, b) >> u.getInt(null, at + IMMEDIATE));
              case Op.IUSHR_K ->
                  u.putLong(null, a, u.getInt(null, b) >>> u.getInt(null, at + IMMEDIATE));
              case Op.LADD_K ->
                  u.putLong(null, a, u.getLong(null, b) + u.getInt(null, at + IMMEDIATE));
              case Op.LSHL_K ->
                  u.putLong(null, a, u.getLong(null, b) << u.getInt(null, at + IMMEDIATE));
              case Op.LSHR_K ->
                  u.putLong(null, a, u.getLong(null, b) >> u.getInt(null, at + IMMEDIATE));
              case Op.LUSHR_K ->
                  u.putLong(null, a, u.getLong(null, b) >>> u.getInt(null, at + IMMEDIATE));
              case Op.AND_K ->
                  u.putLong(null, a, u.getLong(null, b) & u.getInt(null, at + IMMEDIATE));
              case Op.INEG -> u.putLong(null, a, -u.getInt(null, b));
              case Op.LNEG -> u.putLong(null, a, -u.getLong(null, b));
              case Op.FNEG -> setFloat(a, -u.getFloat(null, b));
              case Op.DNEG -> u.putDouble(null, a, -u.getDouble(null, b));
              case Op.I2F, Op.L2F -> setFloat(a, (float) u.getLong(null, b));
              case Op.I2D, Op.L2D -> u.putDouble(null, a, (double) u.getLong(null, b));
              case Op.L2I -> u.putLong(null, a, u.getInt(null, b));
              case Op.F2I -> u.putLong(null, a, (int) u.getFloat(null, b));
              case Op.F2L -> u.putLong(null, a, (long) u.getFloat(null, b));
              case Op.F2D -> u.putDouble(null, a, u.getFloat(null, b));
              case Op.D2I -> u.putLong(null, a, (int) u.getDouble(null, b));
              case Op.D2L -> u.putLong(null, a, (long) u.getDouble(null, b));
              case Op.D2F -> setFloat(a, (float) u.getDouble(null, b));
              case Op.I2B -> u.putLong(null, a, (byte) u.getInt(null, b));
              case Op.I2C -> u.putLong(null, a, (char) u.getInt(null, b));
              case Op.I2S -> u.putLong(null, a, (short) u.getInt(null, b));
              case Op.IF_EQ -> {
                if (u.getLong(null, a) == u.getLong(null, b)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_NE -> {
                if (u.getLong(null, a) != u.getLong(null, b)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_LT -> {
                if (u.getLong(null, a) < u.getLong(null, b)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_GE -> {
                if (u.getLong(null, a) >= u.getLong(null, b)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_GT -> {
                if (u.getLong(null, a) > u.getLong(null, b)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_LE -> {
                if (u.getLong(null, a) <= u.getLong(null, b)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_EQ_K -> {
                if (u.getLong(null, a) == u.getShort(null, at + Cell.B)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_NE_K -> {
                if (u.getLong(null, a) != u.getShort(null, at + Cell.B)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_LT_K -> {
                if (u.getLong(null, a) < u.getShort(null, at + Cell.B)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_GE_K -> {
                if (u.getLong(null, a) >= u.getShort(null, at + Cell.B)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_GT_K -> {
                if (u.getLong(null, a) > u.getShort(null, at + Cell.B)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.IF_LE_K -> {
                if (u.getLong(null, a) <= u.getShort(null, at + Cell.B)) {
                  at += u.getInt(null, at + IMMEDIATE);
                }
              }
              case Op.GOTO -> at += u.getInt(null, at + IMMEDIATE);
              case Op.LOOP -> {
                if (!Transfers.admitsLoop(self, at)) {
                  break loop;
                }
                at += u.getInt(null, at + IMMEDIATE);
              }
              case Op.SWITCH ->
                  at = Transfers.switchTarget(at, (int) u.getLong(null, a)) - Cell.BYTES;
              case Op.LOAD_BYTE ->
                  u.putLong(
                      null, a, u.getByte(null, element(layout, at, b, c(at, fp), Byte.BYTES)));
              case Op.LOAD_CHAR ->
                  u.putLong(
                      null, a, u.getChar(null, element(layout, at, b, c(at, fp), Character.BYTES)));
              case Op.LOAD_SHORT ->
                  u.putLong(
                      null, a, u.getShort(null, element(layout, at, b, c(at, fp), Short.BYTES)));
              case Op.LOAD_32 ->
                  u.putLong(
                      null, a, u.getInt(null, element(layout, at, b, c(at, fp), Integer.BYTES)));
              case Op.LOAD_64 ->
                  u.putLong(
                      null, a, u.getLong(null, element(layout, at, b, c(at, fp), Long.BYTES)));
              case Op.LOAD_REF ->
                  u.putLong(
                      null,
                      a,
                      model().loadSlot(element(layout, at, b, c(at, fp), layout.referenceBytes())));
              case Op.STORE_BYTE ->
                  u.putByte(
                      null,
                      element(layout, at, b, c(at, fp), Byte.BYTES),
                      semantics().byteFor(u.getLong(null, b), (int) u.getLong(null, a)));
              case Op.STORE_16 ->
                  u.putShort(
                      null,
                      element(layout, at, b, c(at, fp), Short.BYTES),
                      (short) u.getLong(null, a));
              case Op.STORE_32 ->
                  u.putInt(
                      null,
                      element(layout, at, b, c(at, fp), Integer.BYTES),
                      (int) u.getLong(null, a));
              case Op.STORE_64 ->
                  u.putLong(
                      null, element(layout, at, b, c(at, fp), Long.BYTES), u.getLong(null, a));
              case Op.STORE_REF -> {
                long element = element(layout, at, b, c(at, fp), layout.referenceBytes());
                if (!allowsStore(at, u.getLong(null, b), u.getLong(null, a))) {
                  break loop;
                }
                model().putRef(Oops.NULL, element, u.getLong(null, a));
                at += Cell.WIDE_BYTES - Cell.BYTES;
              }
              case Op.ARRAY_LENGTH ->
                  u.putLong(null, a, model().arrayLength(nonZero(u.getLong(null, b))));
              case Op.GET_BYTE -> u.putLong(null, a, u.getByte(null, field(layout, at, b)));
              case Op.GET_CHAR -> u.putLong(null, a, u.getChar(null, field(layout, at, b)));
              case Op.GET_SHORT -> u.putLong(null, a, u.getShort(null, field(layout, at, b)));
              case Op.GET_32 -> u.putLong(null, a, u.getInt(null, field(layout, at, b)));
              case Op.GET_64 -> u.putLong(null, a, u.getLong(null, field(layout, at, b)));
              case Op.GET_REF -> u.putLong(null, a, model().loadSlot(field(layout, at, b)));
              case Op.GET_VOLATILE -> u.putLong(null, a, getVolatile(at, field(layout, at, b)));
              case Op.PUT_BOOLEAN ->
                  u.putByte(null, field(layout, at, b), (byte) (u.getLong(null, a) & 1));
              case Op.PUT_BYTE -> u.putByte(null, field(layout, at, b), (byte) u.getLong(null, a));
              case Op.PUT_16 -> u.putShort(null, field(layout, at, b), (short) u.getLong(null, a));
              case Op.PUT_32 -> u.putInt(null, field(layout, at, b), (int) u.getLong(null, a));
              case Op.PUT_64 -> u.putLong(null, field(layout, at, b), u.getLong(null, a));
              case Op.PUT_REF ->
                  model().putRef(Oops.NULL, field(layout, at, b), u.getLong(null, a));
              case Op.PUT_VOLATILE -> putVolatile(at, field(layout, at, b), u.getLong(null, a));
              case Op.LOAD_HANDLE -> u.putLong(null, a, handle(resolved(at)));
              case Op.NEW_QUICK -> {
                long object =
                    allocator()
                        .tryAllocateInstance(self, resolved(at), u.getChar(null, at + Cell.C));
                if (object == Oops.NULL) {
                  break loop;
                }
                u.putLong(null, a, object);
              }
              case Op.NEW_ARRAY_QUICK -> {
                long array =
                    allocator().tryAllocateArray(self, resolved(at), extra(at), u.getInt(null, b));
                if (array == Oops.NULL) {
                  break loop;
                }
                u.putLong(null, a, array);
              }
              case Op.OBJECT_INIT -> {
                if (semantics().needsFinalizer(u.getLong(null, a))) {
                  break loop;
                }
              }
              case Op.CHECK_CAST_QUICK -> {
                long object = u.getLong(null, a);
                if (object != Oops.NULL && !isKnownInstance(at, object)) {
                  break loop;
                }
              }
              case Op.INSTANCE_OF_QUICK -> {
                long object = u.getLong(null, b);
                u.putLong(null, a, object != Oops.NULL && isKnownInstance(at, object) ? 1 : 0);
                at += Cell.WIDE_BYTES - Cell.BYTES;
              }
              case Cell.INSTANCE_OF_SECONDARY -> {
                long object = u.getLong(null, b);
                if (object != Oops.NULL && isKnownInstance(at, object)) {
                  u.putLong(null, a, 1);
                } else if (object == Oops.NULL
                    || model().klassId(object) == u.getLong(null, at + Cell.WIDE)) {
                  u.putLong(null, a, 0);
                } else {
                  break loop;
                }
                at += Cell.WIDE_BYTES - Cell.BYTES;
              }
              case Op.SAVE_FLOOR -> u.putLong(null, a, topRecord(self));
              case Op.CHECK_UNLOCKED -> {
                if (topRecord(self) != u.getLong(null, a)) {
                  break loop;
                }
              }
              case Op.INVOKE_STATIC -> {
                method = Transfers.linkedMethod(at);
                break call;
              }
              case Op.INVOKE_DIRECT -> {
                nonZero(Transfers.argument(at, fp, 0));
                method = Transfers.linkedMethod(at);
                break call;
              }
              case Op.INVOKE_VIRTUAL -> {
                long id = model().klassId(nonZero(Transfers.argument(at, fp, 0)));
                long entry = Transfers.receiverEntry(at, id);
                if (Transfers.idOf(entry) != id) {
                  break loop;
                }
                method = at + (int) entry;
                break call;
              }
              case Cell.INVOKE_BASIC, Cell.LINK_TO_STATIC, Cell.LINK_TO_SPECIAL -> {
                long id = methodKey(u.getByte(null, at) & 0xFF, at, fp);
                long entry = Transfers.receiverEntry(at, id);
                if (Transfers.idOf(entry) != id) {
                  break loop;
                }
                method = at + (int) entry;
                break call;
              }
              case Op.INVOKE_LINKED -> {
                method = Transfers.linkedMethod(at);
                if (u.getChar(null, at + Cell.C) != 0) {
                  nonZero(Transfers.argument(at, fp, 0));
                }
                Frame.set(
                    fp + u.getInt(null, at + IMMEDIATE),
                    Frame.FIRST_ARGUMENT + u.getChar(null, at + Cell.B),
                    handle(u.getInt(null, at + Cell.RECEIVERS)));
                break call;
              }
              case Op.RETURN, Op.RETURN_BOOLEAN -> {
                if (isBase(self, fp)) {
                  break loop;
                }
                long result = u.getLong(null, a) & u.getInt(null, at + IMMEDIATE);
                at = Transfers.callOf(fp);
                fp -= u.getInt(null, at + IMMEDIATE);
                u.putLong(null, register(at + Cell.A, fp), result);
                at += Cell.CALL_BYTES - Cell.BYTES;
              }

              case Op.RETURN_VOID -> {
                if (isBase(self, fp)) {
                  break loop;
                }
                // Orders a constructor's final fields before the object's publication.
                u.storeStoreFence();
                at = Transfers.callOf(fp);
                fp -= u.getInt(null, at + IMMEDIATE);
                at += Cell.CALL_BYTES - Cell.BYTES;
              }
              default -> {
                break loop;
              }
            }
            break step;
          }
          if (!Transfers.admitsCall(self, at, fp, method)) {
            break loop;
          }
          fp = Transfers.pushFrame(at, fp);
          at = method - Cell.BYTES;
        }
        // The only back edge. Of several, the host makes nested loops, and runs out of registers.
        at += Cell.BYTES;
      }
    } catch (Operand.Fails fails) {
      // The instruction has changed nothing yet, and the slow paths know what it throws.
    }
    self.top = fp;
    return at;
  }

  // A field that two cases load alike would be loaded above the switch, but for these fences.

  private ObjectModel model() {
    UNSAFE.loadFence();
    return model;
  }

  private Semantics semantics() {
    UNSAFE.loadFence();
    return semantics;
  }

  private Allocator allocator() {
    UNSAFE.loadFence();
    return allocator;
  }

  private static boolean isBase(JavaThread self, long fp) {
    UNSAFE.loadFence();
    return fp == self.top;
  }

  private static long topRecord(JavaThread self) {
    UNSAFE.loadFence();
    return self.topRecord;
  }

  private @Oop long handle(int number) {
    return handles.get(number).oop;
  }

  /** The key of the method that a primitive of {@code java.lang.invoke} continues in. */
  private long methodKey(int op, long at, long fp) {
    UNSAFE.loadFence();
    HandleLinkers.Keys keys = linkers.keys();
    return switch (op) {
      case Cell.INVOKE_BASIC -> keys.ofHandle(nonZero(Transfers.argument(at, fp, 0)));
      case Cell.LINK_TO_SPECIAL -> {
        nonZero(Transfers.argument(at, fp, 0));
        yield keys.ofMemberName(nonZero(UNSAFE.getLong(null, c(at, fp))));
      }
      default -> keys.ofMemberName(nonZero(UNSAFE.getLong(null, c(at, fp))));
    };
  }

  /** True is certain, and so is false for a primary type. */
  private boolean isKnownInstance(long at, @Oop long object) {
    return semantics()
        .space()
        .isSubtypeQuick(model.klassId(object), resolved(at), UNSAFE.getChar(null, at + Cell.C));
  }

  private boolean allowsStore(long at, @Oop long array, @Oop long value) {
    return semantics().isPlainStore(array, value)
        || UNSAFE.getLong(null, at + Cell.WIDE)
            == Cell.pair(model.klassId(array), model.klassId(value));
  }

  private long getVolatile(long at, long field) {
    return switch (extra(at)) {
      case Cell.VOLATILE_32 -> UNSAFE.getIntVolatile(null, field);
      case Cell.VOLATILE_64 -> UNSAFE.getLongVolatile(null, field);
      case Cell.VOLATILE_REF -> model().getRefVolatile(Oops.NULL, field);
      default -> UNSAFE.getByteVolatile(null, field);
    };
  }

  private void putVolatile(long at, long field, long value) {
    switch (extra(at)) {
      case Cell.VOLATILE_32 -> UNSAFE.putIntVolatile(null, field, (int) value);
      case Cell.VOLATILE_64 -> UNSAFE.putLongVolatile(null, field, value);
      default -> model().putRefVolatile(Oops.NULL, field, value);
    }
  }
}
