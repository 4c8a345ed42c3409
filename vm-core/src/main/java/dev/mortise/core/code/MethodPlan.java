package dev.mortise.core.code;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.meta.Method;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.sync.thread.LockRecord;
import java.util.BitSet;
import org.objectweb.asm.Opcodes;

/**
 * What one look over the bytecode tells: its jump targets, and the layout of its frame.
 *
 * <pre>
 *   site | arguments, one register each | other locals | floor, locked object | operands | lock records
 * </pre>
 *
 * <p>The frame's last slot holds the cell of the call that it is making.
 */
final class MethodPlan {
  static final int RECORD_SLOTS = LockRecord.BYTES / Frame.SLOT_BYTES;

  final BitSet jumpTargets = new BitSet();

  /** Whether the bytecode itself locks or unlocks. */
  final boolean hasMonitorInstructions;

  /** For a method that locks: the thread's top lock record at entry. */
  final int floor;

  /** For a synchronized method: what it has locked. */
  final int lockedObject;

  final int operands;
  final int lockRecords;
  final int slots;

  private final int[] registerOfLocal;

  MethodPlan(Method method, Bytecode bytecode) {
    int records = method.isSynchronized() ? 1 : 0;
    boolean monitors = false;
    boolean keepsReceiver = !method.isStatic();
    for (int bci = 0; bci < bytecode.length(); bci = bytecode.next(bci)) {
      int opcode = bytecode.u1(bci);
      if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
        for (int target : bytecode.switchTargets(bci)) {
          jumpTargets.set(target);
        }
      } else if (bytecode.jumpTarget(bci) >= 0) {
        jumpTargets.set(bytecode.jumpTarget(bci));
      }
      records += opcode == Opcodes.MONITORENTER ? 1 : 0;
      monitors |= opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT;
      keepsReceiver = keepsReceiver && !storesToLocalZero(bytecode, bci, opcode);
    }
    hasMonitorInstructions = monitors;
    registerOfLocal = new int[bytecode.maxLocals()];
    int next = assignLocals(method, registerOfLocal);
    floor = monitors || method.isSynchronized() ? next++ : 0;
    lockedObject = method.isSynchronized() && !keepsReceiver ? next++ : Frame.FIRST_ARGUMENT;
    operands = next;
    // One more for the base of a static store, a swap, or a void call's result.
    lockRecords = operands + bytecode.maxStack() + 1;
    slots = lockRecords + records * RECORD_SLOTS + 1;
  }

  private static boolean storesToLocalZero(Bytecode bytecode, int bci, int opcode) {
    if (opcode >= Bytecode.ISTORE_0 && opcode <= Bytecode.ASTORE_3) {
      return (opcode - Bytecode.ISTORE_0) % 4 == 0;
    }
    boolean wide = opcode == Bytecode.WIDE;
    int actual = wide ? bytecode.u1(bci + 1) : opcode;
    return actual >= Opcodes.ISTORE
        && actual <= Opcodes.ASTORE
        && (wide ? bytecode.u2(bci + 2) : bytecode.u1(bci + 1)) == 0;
  }

  /** Arguments take consecutive registers, though a long or double takes two locals. */
  private static int assignLocals(Method method, int[] registers) {
    int next = Frame.FIRST_ARGUMENT;
    int local = 0;
    if (!method.isStatic()) {
      registers[local++] = next++;
    }
    for (BasicType parameter : method.signature().parameters()) {
      registers[local] = next++;
      local += Kind.of(parameter).bytecodeSlots();
    }
    for (int i = 0; i < registers.length; i++) {
      if (registers[i] == 0) {
        registers[i] = next++;
      }
    }
    return next;
  }

  int register(int local) {
    return registerOfLocal[local];
  }
}
