package dev.mortise.core.interpreter;

import static dev.mortise.core.object.GuestObjects.nonNull;
import static dev.mortise.heap.memory.Memory.UNSAFE;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Float.floatToRawIntBits;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.code.FieldLink;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Probes;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.SwitchTable;
import dev.mortise.core.code.Translator;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Allocator;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.locks.Locks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Runs the register form. A guest call is a host call, and a guest exception a host exception.
 *
 * <p>The loop is shaped for the host's JIT: it must stay under 8,000 bytes of bytecode, or it is
 * never compiled, and it calls {@code Unsafe} directly, since wrappers would use up the inlining
 * budget. Registers are always written whole, so that a wider load never waits for a narrower
 * store.
 */
public final class Interpreter {
  /** Turns an operand, shifted by three bits less than its position, into a frame offset. */
  private static final long SLOT_MASK = (long) Word.MAX_REGISTER * Frame.SLOT_BYTES;

  private static final int IN_COMPILED_CODE = -1;

  private final Vm vm;
  private final ObjectModel model;
  private final Locks locks;
  private final Allocator allocator;
  private final Semantics semantics;
  private final SlowPaths slowPaths;
  private final Quickener quickener;
  private final InlineCaches caches;
  private final Set<ClassLoaderData> justUnloaded = new HashSet<>();
  private Tiering tiering = Tiering.NONE;
  private Probes probes = Probes.NONE;

  public Interpreter(Vm vm) {
    this.vm = vm;
    model = vm.model();
    locks = vm.locks();
    allocator = vm.heap().allocator();
    semantics = new Semantics(vm);
    slowPaths = new SlowPaths(vm);
    quickener = new Quickener(vm);
    caches = new InlineCaches(vm.klasses());
    vm.loaderGraph().onUnload(this::unload);
    vm.heap().onCollection(_ -> forgetUnloadedReceivers());
  }

  /** Called before any guest code runs. */
  public void setTiering(Tiering tiering) {
    this.tiering = tiering;
  }

  /** Called before any guest code runs. */
  public void setProbes(Probes probes) {
    this.probes = probes;
  }

  /** Makes the error at once, since compiled callers without a handler unwind unnoticed. */
  public GuestThrow stackOverflow(JavaThread self, long fp) {
    self.top = fp;
    vm.throwables().makePending(self, GuestThrow.stackOverflow());
    return GuestThrow.pending();
  }

  Tiering tiering() {
    return tiering;
  }

  /** Translates a method that has bytecode. */
  public InterpretedEntry entryFor(Method method) {
    RegisterCode code = Translator.translate(method, vm.core(), model, vm.shapes(), probes);
    tiering.translated(code);
    return new InterpretedEntry(this, code);
  }

  private void unload(ClassLoaderData dead) {
    justUnloaded.add(dead);
    for (Klass klass : dead.klasses()) {
      for (Method method : klass instanceof JavaClass type ? type.methods() : List.<Method>of()) {
        if (method.isBound() && method.boundEntry() instanceof InterpretedEntry entry) {
          vm.shapes().remove(Frame.shapeId(entry.code().firstSite));
        }
      }
    }
  }

  private void forgetUnloadedReceivers() {
    if (!justUnloaded.isEmpty()) {
      caches.forget(justUnloaded);
      justUnloaded.clear();
    }
  }

  /** Finishes the method from {@code start}, on a frame that holds what is live there. */
  @SuppressWarnings("NarrowCalculation") // Guest int arithmetic is meant to wrap.
  public long run(JavaThread self, RegisterCode code, long fp, int start) {
    Unsafe u = UNSAFE;
    long[] words = code.words;
    int pc = start;
    long word = u.getLongVolatile(words, Unsafe.ARRAY_LONG_BASE_OFFSET + ((long) pc << 3));
    while (true) {
      try {
        long a = fp + ((word >>> (Word.A_SHIFT - 3)) & SLOT_MASK);
        long b = fp + ((word >>> (Word.B_SHIFT - 3)) & SLOT_MASK);
        long c = fp + ((word >>> (Word.C_SHIFT - 3)) & SLOT_MASK);
        int k = (int) (word >> Word.C_SHIFT);
        int next = pc + 1;
        switch ((int) word & 0xFF) {
          case Op.MOVE, Op.I2L -> u.putLong(a, u.getLong(b));
          case Op.CONST -> u.putLong(a, word >> Word.B_SHIFT);
          case Op.CONST_WIDE -> u.putLong(a, words[next++]);

          case Op.IADD -> u.putLong(a, (long) (u.getInt(b) + u.getInt(c)));
          case Op.ISUB -> u.putLong(a, (long) (u.getInt(b) - u.getInt(c)));
          case Op.IMUL -> u.putLong(a, (long) (u.getInt(b) * u.getInt(c)));
          case Op.IDIV -> u.putLong(a, u.getInt(b) / (int) Semantics.nonZero(u.getLong(c)));
          case Op.IREM -> u.putLong(a, u.getInt(b) % (int) Semantics.nonZero(u.getLong(c)));
          case Op.ISHL -> u.putLong(a, (long) (u.getInt(b) << u.getInt(c)));
          case Op.ISHR -> u.putLong(a, u.getInt(b) >> u.getInt(c));
          case Op.IUSHR -> u.putLong(a, u.getInt(b) >>> u.getInt(c));
          case Op.LADD -> u.putLong(a, u.getLong(b) + u.getLong(c));
          case Op.LSUB -> u.putLong(a, u.getLong(b) - u.getLong(c));
          case Op.LMUL -> u.putLong(a, u.getLong(b) * u.getLong(c));
          case Op.LDIV -> u.putLong(a, u.getLong(b) / Semantics.nonZero(u.getLong(c)));
          case Op.LREM -> u.putLong(a, u.getLong(b) % Semantics.nonZero(u.getLong(c)));
          case Op.LSHL -> u.putLong(a, u.getLong(b) << u.getInt(c));
          case Op.LSHR -> u.putLong(a, u.getLong(b) >> u.getInt(c));
          case Op.LUSHR -> u.putLong(a, u.getLong(b) >>> u.getInt(c));
          case Op.AND -> u.putLong(a, u.getLong(b) & u.getLong(c));
          case Op.OR -> u.putLong(a, u.getLong(b) | u.getLong(c));
          case Op.XOR -> u.putLong(a, u.getLong(b) ^ u.getLong(c));
          case Op.FADD -> u.putLong(a, floatToRawIntBits(u.getFloat(b) + u.getFloat(c)));
          case Op.FSUB -> u.putLong(a, floatToRawIntBits(u.getFloat(b) - u.getFloat(c)));
          case Op.FMUL -> u.putLong(a, floatToRawIntBits(u.getFloat(b) * u.getFloat(c)));
          case Op.FDIV -> u.putLong(a, floatToRawIntBits(u.getFloat(b) / u.getFloat(c)));
          case Op.FREM -> u.putLong(a, floatToRawIntBits(u.getFloat(b) % u.getFloat(c)));
          case Op.DADD -> u.putDouble(a, u.getDouble(b) + u.getDouble(c));
          case Op.DSUB -> u.putDouble(a, u.getDouble(b) - u.getDouble(c));
          case Op.DMUL -> u.putDouble(a, u.getDouble(b) * u.getDouble(c));
          case Op.DDIV -> u.putDouble(a, u.getDouble(b) / u.getDouble(c));
          case Op.DREM -> u.putDouble(a, u.getDouble(b) % u.getDouble(c));
          case Op.LCMP -> u.putLong(a, Long.compare(u.getLong(b), u.getLong(c)));
          case Op.FCMPL -> u.putLong(a, Semantics.compare(u.getFloat(b), u.getFloat(c), -1));
          case Op.FCMPG -> u.putLong(a, Semantics.compare(u.getFloat(b), u.getFloat(c), 1));
          case Op.DCMPL -> u.putLong(a, Semantics.compare(u.getDouble(b), u.getDouble(c), -1));
          case Op.DCMPG -> u.putLong(a, Semantics.compare(u.getDouble(b), u.getDouble(c), 1));

          case Op.IADD_K -> u.putLong(a, (long) (u.getInt(b) + k));
          case Op.IMUL_K -> u.putLong(a, (long) (u.getInt(b) * k));
          case Op.IDIV_K -> u.putLong(a, u.getInt(b) / k);
          case Op.IREM_K -> u.putLong(a, u.getInt(b) % k);
          case Op.ISHL_K -> u.putLong(a, (long) (u.getInt(b) << k));
          case Op.ISHR_K -> u.putLong(a, u.getInt(b) >> k);
          case Op.IUSHR_K -> u.putLong(a, u.getInt(b) >>> k);
          case Op.LADD_K -> u.putLong(a, u.getLong(b) + k);
          case Op.LSHL_K -> u.putLong(a, u.getLong(b) << k);
          case Op.LSHR_K -> u.putLong(a, u.getLong(b) >> k);
          case Op.LUSHR_K -> u.putLong(a, u.getLong(b) >>> k);
          case Op.AND_K -> u.putLong(a, u.getLong(b) & k);

          case Op.INEG -> u.putLong(a, -u.getInt(b));
          case Op.LNEG -> u.putLong(a, -u.getLong(b));
          case Op.FNEG -> u.putLong(a, floatToRawIntBits(-u.getFloat(b)));
          case Op.DNEG -> u.putDouble(a, -u.getDouble(b));
          case Op.I2F, Op.L2F -> u.putLong(a, floatToRawIntBits((float) u.getLong(b)));
          case Op.I2D, Op.L2D -> u.putDouble(a, (double) u.getLong(b));
          case Op.L2I -> u.putLong(a, u.getInt(b));
          case Op.F2I -> u.putLong(a, (int) u.getFloat(b));
          case Op.F2L -> u.putLong(a, (long) u.getFloat(b));
          case Op.F2D -> u.putLong(a, doubleToRawLongBits(u.getFloat(b)));
          case Op.D2I -> u.putLong(a, (int) u.getDouble(b));
          case Op.D2L -> u.putLong(a, (long) u.getDouble(b));
          case Op.D2F -> u.putLong(a, floatToRawIntBits((float) u.getDouble(b)));
          case Op.I2B -> u.putLong(a, u.getByte(b));
          case Op.I2C -> u.putLong(a, u.getChar(b));
          case Op.I2S -> u.putLong(a, u.getShort(b));

          case Op.IF_EQ -> next = u.getLong(a) == u.getLong(b) ? k : next;
          case Op.IF_NE -> next = u.getLong(a) != u.getLong(b) ? k : next;
          case Op.IF_LT -> next = u.getLong(a) < u.getLong(b) ? k : next;
          case Op.IF_GE -> next = u.getLong(a) >= u.getLong(b) ? k : next;
          case Op.IF_GT -> next = u.getLong(a) > u.getLong(b) ? k : next;
          case Op.IF_LE -> next = u.getLong(a) <= u.getLong(b) ? k : next;
          case Op.IF_EQ_K -> next = u.getLong(a) == (short) (word >> Word.B_SHIFT) ? k : next;
          case Op.IF_NE_K -> next = u.getLong(a) != (short) (word >> Word.B_SHIFT) ? k : next;
          case Op.IF_LT_K -> next = u.getLong(a) < (short) (word >> Word.B_SHIFT) ? k : next;
          case Op.IF_GE_K -> next = u.getLong(a) >= (short) (word >> Word.B_SHIFT) ? k : next;
          case Op.IF_GT_K -> next = u.getLong(a) > (short) (word >> Word.B_SHIFT) ? k : next;
          case Op.IF_LE_K -> next = u.getLong(a) <= (short) (word >> Word.B_SHIFT) ? k : next;
          case Op.GOTO -> next = k;
          case Op.LOOP -> {
            if (self.pollWord == 0 || --code.loopBudget < 0) {
              Entry compiledLoop = atBackEdge(self, code, fp, pc, k);
              if (compiledLoop != null) {
                // From here on the frame's handlers are the compiled code's business.
                pc = IN_COMPILED_CODE;
                long result = compiledLoop.invoke(self, fp);
                k = self.takeHandedBackPosition();
                if (k < 0) {
                  return result;
                }
              }
            }
            next = k;
          }
          case Op.SWITCH -> next = ((SwitchTable) code.links[pc]).target(u.getInt(a));
          case Op.RETURN -> {
            return u.getLong(a);
          }
          case Op.RETURN_BOOLEAN -> {
            return u.getLong(a) & 1;
          }
          case Op.RETURN_VOID -> {
            // Orders a constructor's final fields before the object's publication.
            u.storeStoreFence();
            return 0;
          }
          case Op.THROW -> throw self.raise(nonNull(u.getLong(a)));
          case Op.CATCH -> u.putLong(a, self.takePendingException());

          case Op.ARRAY_LENGTH -> u.putLong(a, model.arrayLength(nonNull(u.getLong(b))));
          case Op.LOAD_BYTE -> u.putLong(a, u.getByte(element(word, b, c, Byte.BYTES)));
          case Op.LOAD_CHAR -> u.putLong(a, u.getChar(element(word, b, c, Character.BYTES)));
          case Op.LOAD_SHORT -> u.putLong(a, u.getShort(element(word, b, c, Short.BYTES)));
          case Op.LOAD_32 -> u.putLong(a, u.getInt(element(word, b, c, Integer.BYTES)));
          case Op.LOAD_64 -> u.putLong(a, u.getLong(element(word, b, c, Long.BYTES)));
          case Op.LOAD_REF ->
              u.putLong(a, model.loadSlot(element(word, b, c, model.referenceBytes())));
          case Op.STORE_BYTE ->
              u.putByte(
                  element(word, b, c, Byte.BYTES), semantics.byteFor(u.getLong(b), u.getInt(a)));
          case Op.STORE_16 -> u.putShort(element(word, b, c, Short.BYTES), u.getShort(a));
          case Op.STORE_32 -> u.putInt(element(word, b, c, Integer.BYTES), u.getInt(a));
          case Op.STORE_64 -> u.putLong(element(word, b, c, Long.BYTES), u.getLong(a));
          case Op.STORE_REF -> storeReference(u.getLong(b), u.getInt(c), u.getLong(a));

          case Op.GET_BYTE -> u.putLong(a, u.getByte(nonNull(u.getLong(b)) + k));
          case Op.GET_CHAR -> u.putLong(a, u.getChar(nonNull(u.getLong(b)) + k));
          case Op.GET_SHORT -> u.putLong(a, u.getShort(nonNull(u.getLong(b)) + k));
          case Op.GET_32 -> u.putLong(a, u.getInt(nonNull(u.getLong(b)) + k));
          case Op.GET_64 -> u.putLong(a, u.getLong(nonNull(u.getLong(b)) + k));
          case Op.GET_REF -> u.putLong(a, model.getRef(nonNull(u.getLong(b)), k));
          case Op.GET_VOLATILE ->
              u.putLong(
                  a, vm.objects().get(nonNull(u.getLong(b)), ((FieldLink) code.links[pc]).field));
          case Op.PUT_BOOLEAN -> u.putByte(nonNull(u.getLong(b)) + k, (byte) (u.getInt(a) & 1));
          case Op.PUT_BYTE -> u.putByte(nonNull(u.getLong(b)) + k, u.getByte(a));
          case Op.PUT_16 -> u.putShort(nonNull(u.getLong(b)) + k, u.getShort(a));
          case Op.PUT_32 -> u.putInt(nonNull(u.getLong(b)) + k, u.getInt(a));
          case Op.PUT_64 -> u.putLong(nonNull(u.getLong(b)) + k, u.getLong(a));
          case Op.PUT_REF -> model.putRef(nonNull(u.getLong(b)), k, u.getLong(a));
          case Op.PUT_VOLATILE ->
              vm.objects()
                  .set(nonNull(u.getLong(b)), ((FieldLink) code.links[pc]).field, u.getLong(a));
          case Op.LOAD_HANDLE -> u.putLong(a, ((ConstantLink) code.links[pc]).handle.oop());
          case Op.LOAD_BITS -> u.putLong(a, ((ConstantLink) code.links[pc]).bits);

          case Op.NEW_QUICK -> u.putLong(a, newInstance(self, code, fp, pc));
          case Op.NEW_ARRAY_QUICK -> u.putLong(a, newArray(self, code, fp, pc, u.getInt(b)));
          case Op.NEW_MULTI_ARRAY -> {
            u.putLong(a, newMultiArray(self, code, fp, pc));
            next = pc + k;
          }
          case Op.CHECK_CAST_QUICK ->
              semantics.checkCast(u.getLong(a), ((TypeLink) code.links[pc]).klass);
          case Op.INSTANCE_OF_QUICK ->
              u.putLong(
                  a, semantics.isInstance(u.getLong(b), ((TypeLink) code.links[pc]).klass) ? 1 : 0);
          case Op.OBJECT_INIT -> initializeObject(self, code, fp, pc, u.getLong(a));

          case Op.SAVE_FLOOR -> u.putLong(a, self.topRecord);
          case Op.MONITOR_ENTER -> monitorEnter(self, code, fp, pc, nonNull(u.getLong(a)), b, k);
          case Op.MONITOR_EXIT -> monitorExit(self, nonNull(u.getLong(a)), u.getLong(b), k != 0);
          case Op.CHECK_UNLOCKED -> {
            if (self.topRecord != u.getLong(a)) {
              throw slowPaths.unbalanced(self, u.getLong(a));
            }
          }

          case Op.INVOKE_STATIC, Op.INVOKE_DIRECT, Op.INVOKE_VIRTUAL, Op.INVOKE_LINKED -> {
            u.putLong(a, invoke(self, code, fp, pc, word));
            next = pc + k;
          }
          default -> {
            word = resolve(self, code, fp, pc, word);
            continue;
          }
        }
        pc = next;
      } catch (GuestThrow thrown) {
        if (pc == IN_COMPILED_CODE) {
          throw thrown;
        }
        pc = handlerOrRethrow(self, code, fp, pc, thrown);
      }
      word = u.getLongVolatile(words, Unsafe.ARRAY_LONG_BASE_OFFSET + ((long) pc << 3));
    }
  }

  /** Returns an instruction to execute in place of an unresolved one. */
  private long resolve(JavaThread self, RegisterCode code, long fp, int pc, long word) {
    // A type test of null resolves nothing, so its class need not exist.
    if (Word.op(word) == Op.CHECK_CAST && Frame.get(fp, Word.a(word)) == Oops.NULL) {
      return Word.of(Op.GOTO, 0, 0, pc + 1);
    }
    if (Word.op(word) == Op.INSTANCE_OF && Frame.get(fp, Word.b(word)) == Oops.NULL) {
      return Word.of(Op.CONST, Word.a(word), 0, 0);
    }
    code.anchorBefore(self, fp, pc);
    if (Word.op(word) == Op.BREAKPOINT) {
      probes.breakpointReached(self);
      return Word.of(Op.GOTO, 0, 0, pc + 1);
    }
    return quickener.resolve(self, code, pc);
  }

  /** The position at which the frame carries on after an exception, which it leaves pending. */
  public int handlerOrRethrow(
      JavaThread self, RegisterCode code, long fp, int pc, GuestThrow thrown) {
    self.anchor(fp + code.frameBytes, code.siteAcross(pc));
    int handler = slowPaths.findHandler(self, code, pc, thrown);
    if (handler < 0) {
      throw GuestThrow.pending();
    }
    return handler;
  }

  private @Nullable Entry atBackEdge(
      JavaThread self, RegisterCode code, long fp, int pc, int target) {
    code.anchorBefore(self, fp, pc);
    self.poll();
    return code.loopBudget < 0 ? tiering.loopIsHot(self, code, target) : null;
  }

  private long invoke(JavaThread self, RegisterCode code, long fp, int pc, long word) {
    long callee = fp + code.frameBytes;
    UNSAFE.putLong(callee, code.siteAcross(pc));
    long slot = callee;
    // No argument is in register 0, so a word of them ends where its bits do.
    for (int group = pc + 1, end = pc + Word.immediate(word); group != end; group++) {
      for (long registers = code.words[group]; registers != 0; registers >>>= Word.REGISTER_BITS) {
        slot += Frame.SLOT_BYTES;
        UNSAFE.putLong(
            slot, UNSAFE.getLong(fp + (registers & Word.MAX_REGISTER) * Frame.SLOT_BYTES));
      }
    }
    return call(self, (CallLink) code.links[pc], Word.op(word), callee);
  }

  /** Makes a resolved call, whose site and arguments are in the callee's frame. */
  public long call(JavaThread self, CallLink link, int op, long callee) {
    link.calls++;
    Method target = link.method;
    if (op == Op.INVOKE_VIRTUAL) {
      int klassId = model.klassId(nonNull(Frame.argument(callee, 0)));
      CallLink.Receiver expected = link.first;
      target =
          expected != null && expected.klassId() == klassId
              ? expected.target()
              : caches.miss(link, klassId);
    } else if (op != Op.INVOKE_STATIC) {
      if (link.opcode != Opcodes.INVOKEDYNAMIC) {
        nonNull(Frame.argument(callee, 0));
      }
      Handle appendix = link.appendix;
      if (appendix != null) {
        Frame.set(callee, Frame.FIRST_ARGUMENT + link.argumentKinds.size(), appendix.oop());
      }
    }
    return target.entry.invoke(self, callee);
  }

  private long element(long word, long arraySlot, long indexSlot, long elementBytes) {
    long array = UNSAFE.getLong(arraySlot);
    return array
        + Word.arrayBase(word)
        + elementBytes * semantics.checkedIndex(array, UNSAFE.getInt(indexSlot));
  }

  private void storeReference(@Oop long array, int index, @Oop long value) {
    semantics.checkedIndex(array, index);
    semantics.checkStore(array, value);
    model.putElement(array, index, value);
  }

  private @Oop long newInstance(JavaThread self, RegisterCode code, long fp, int pc) {
    JavaClass type = (JavaClass) ((TypeLink) code.links[pc]).klass;
    long object = allocator.tryAllocateInstance(self, type.id(), type.instanceBytes());
    if (object != Oops.NULL) {
      return object;
    }
    code.anchorBefore(self, fp, pc);
    return vm.objects().newInstance(self, type);
  }

  private @Oop long newArray(JavaThread self, RegisterCode code, long fp, int pc, int length) {
    code.anchorBefore(self, fp, pc);
    return vm.objects().newArray(self, (ArrayKlass) ((TypeLink) code.links[pc]).klass, length);
  }

  private @Oop long newMultiArray(JavaThread self, RegisterCode code, long fp, int pc) {
    int[] lengths = new int[Word.b(code.word(pc))];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = (int) Frame.get(fp, code.argument(pc, i));
    }
    code.anchorBefore(self, fp, pc);
    Klass type =
        vm.resolver().klass(self, code.method.holder(), ((TypeLink) code.links[pc]).poolIndex);
    return vm.objects().newMultiArray(self, (ArrayKlass) type, lengths);
  }

  private void initializeObject(
      JavaThread self, RegisterCode code, long fp, int pc, @Oop long object) {
    if (semantics.needsFinalizer(object)) {
      code.anchorBefore(self, fp, pc);
      slowPaths.registerFinalizer(self, object);
    }
  }

  private void monitorEnter(
      JavaThread self,
      RegisterCode code,
      long fp,
      int pc,
      @Oop long object,
      long record,
      int site) {
    if (site != 0) {
      self.lockSite = site;
    }
    if (!locks.tryEnter(self, object, record)) {
      code.anchorBefore(self, fp, pc);
      slowPaths.monitorEnter(self, object, record);
    }
  }

  private void monitorExit(JavaThread self, @Oop long object, long floor, boolean leavingMethod) {
    if (!locks.tryExit(self, object, floor)) {
      slowPaths.monitorExit(self, object, floor, leavingMethod);
    }
  }
}
