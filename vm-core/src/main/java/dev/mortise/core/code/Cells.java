package dev.mortise.core.code;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.heap.oop.Handle;
import java.util.ArrayList;
import java.util.List;

/**
 * A method as the interpreter's loop runs it: one {@link Cell} for each instruction of the register
 * form, in raw memory, with all that its common case needs. It also holds the method's counters,
 * which are racy by design.
 */
public final class Cells {
  /** More than any stack has. */
  private static final long NO_ROOM = Long.MAX_VALUE / 2;

  /** The first cell. */
  public final long entry;

  private final RegisterCode code;
  private final CodeSpace space;
  private final boolean counts;
  private final int bytes;

  /** By position, the distance from the entry. */
  private final int[] offsets;

  private final List<Integer> handleIds = new ArrayList<>(0);
  private final List<Long> receiverTables = new ArrayList<>(0);

  Cells(RegisterCode code, CodeSpace space, boolean counts) {
    this.code = code;
    this.space = space;
    this.counts = counts;
    long[] words = code.words;
    offsets = new int[words.length];
    int cellBytes = 0;
    int sideBytes = 0;
    for (int pc = 0; pc < words.length; pc += Operands.length(words[pc])) {
      offsets[pc] = cellBytes;
      cellBytes += Lowering.cellBytes(words[pc]);
      sideBytes += Lowering.sideBytes(code, pc);
    }
    bytes = Cell.HEADER_BYTES + cellBytes + sideBytes;
    entry = space.allocate(bytes) + Cell.HEADER_BYTES;
    admitCalls(true);
    long side = entry + cellBytes;
    for (int pc = 0; pc < words.length; pc += Operands.length(words[pc])) {
      long cell = entry + offsets[pc];
      UNSAFE.putInt(null, cell + Cell.SIDE, (int) (side - cell));
      UNSAFE.putLong(null, side, code.siteBefore(pc));
      side += Lowering.sideBytes(code, pc);
    }
    lowerAll();
  }

  public long at(int pc) {
    return entry + offsets[pc];
  }

  /** Also forgets all that was linked. No thread may be in the method. */
  synchronized void lowerAll() {
    releaseLinks();
    Lowering lowering = new Lowering(code, this, space, counts);
    for (int pc = 0; pc < offsets.length; pc += Operands.length(code.words[pc])) {
      lowering.lower(pc);
    }
  }

  /** A call is left as it is until it is {@linkplain #link linked}. */
  synchronized void quickened(int pc) {
    if (!Operands.hasArgumentList(Word.op(code.words[pc]))) {
      new Lowering(code, this, space, counts).lower(pc);
    }
  }

  synchronized int numberOf(Handle handle) {
    handleIds.add(space.handles.add(handle));
    return handleIds.getLast();
  }

  /**
   * Lets the loop make a resolved call by itself.
   *
   * @param id the klass id or method key for which the operation selects this callee, or else 0
   */
  public void link(int pc, int op, int id, Cells callee) {
    long cell = at(pc);
    long receiver = (long) id << Integer.SIZE | Integer.toUnsignedLong((int) (callee.entry - cell));
    long first = UNSAFE.getLong(null, cell + Cell.RECEIVER);
    if (first == 0) {
      linkFirst(pc, op, receiver);
    } else if (first != receiver) {
      UNSAFE.putLongRelease(null, Cell.receiverSlot(receiversOf(cell), id), receiver);
    }
  }

  private synchronized void linkFirst(int pc, int quickOp, long receiver) {
    long cell = at(pc);
    int op = quickOp;
    CallLink call = (CallLink) code.links[pc];
    Handle appendix = call.appendix;
    if (op == Cell.LINK_TO_STATIC || op == Cell.LINK_TO_SPECIAL) {
      UNSAFE.putChar(null, cell + Cell.C, (char) code.argument(pc, call.argumentKinds.size() - 1));
    }
    if (appendix != null) {
      UNSAFE.putInt(null, cell + Cell.RECEIVERS, numberOf(appendix));
    } else if (op == Op.INVOKE_LINKED) {
      boolean hasReceiver = UNSAFE.getChar(null, cell + Cell.C) != 0;
      op = hasReceiver ? Op.INVOKE_DIRECT : Op.INVOKE_STATIC;
    }
    UNSAFE.putLongRelease(null, cell + Cell.RECEIVER, receiver);
    UNSAFE.putByteRelease(null, cell, (byte) op);
  }

  private long receiversOf(long cell) {
    long table = cell + UNSAFE.getIntAcquire(null, cell + Cell.RECEIVERS);
    return table != space.noReceivers ? table : addReceivers(cell);
  }

  private synchronized long addReceivers(long cell) {
    long table = space.allocate(Cell.RECEIVER_TABLE_BYTES);
    receiverTables.add(table);
    UNSAFE.putIntRelease(null, cell + Cell.RECEIVERS, (int) (table - cell));
    return table;
  }

  /** Lets the loop settle a type test, or a store's check, that meets these classes again. */
  public void remember(int pc, long klassIds) {
    UNSAFE.putLongOpaque(null, at(pc) + Cell.WIDE, klassIds);
  }

  /** World stopped: forgets the classes that calls, type tests and stores have met. */
  public void forgetClasses() {
    for (int pc = 0; pc < offsets.length; pc += Operands.length(code.words[pc])) {
      switch (UNSAFE.getByte(null, at(pc)) & 0xFF) {
        case Op.INVOKE_VIRTUAL, Cell.INVOKE_BASIC, Cell.LINK_TO_STATIC, Cell.LINK_TO_SPECIAL ->
            UNSAFE.putLong(null, at(pc) + Cell.RECEIVER, 0);
        case Op.STORE_REF, Op.INSTANCE_OF, Cell.INSTANCE_OF_SECONDARY -> remember(pc, 0);
        default -> {}
      }
    }
    for (long table : receiverTables) {
      UNSAFE.setMemory(table, Cell.RECEIVER_TABLE_BYTES, (byte) 0);
    }
  }

  /** Linked calls must not come here while the method has another entry. */
  public void admitCalls(boolean admit) {
    UNSAFE.putLong(null, entry + Cell.ROOM, admit ? code.frameBytes : NO_ROOM);
  }

  /** The calls that are left until the interpreter reports the method as hot. */
  public int callBudget() {
    return UNSAFE.getInt(null, entry + Cell.CALL_BUDGET);
  }

  public void setCallBudget(int calls) {
    UNSAFE.putInt(null, entry + Cell.CALL_BUDGET, calls);
  }

  /** The same for back edges. */
  public int loopBudget() {
    return UNSAFE.getInt(null, entry + Cell.LOOP_BUDGET);
  }

  public void setLoopBudget(int backEdges) {
    UNSAFE.putInt(null, entry + Cell.LOOP_BUDGET, backEdges);
  }

  /** Counts a call of this method, and says whether the budget covered it. */
  public boolean spendCall() {
    if (counts) {
      setCallBudget(callBudget() - 1);
    }
    return callBudget() >= 0;
  }

  /** How often the interpreter has made the call at this position. */
  public long calls(int pc) {
    return Integer.toUnsignedLong(UNSAFE.getInt(null, at(pc) + Cell.CALLS));
  }

  public void countCall(int pc) {
    if (counts) {
      UNSAFE.putInt(null, at(pc) + Cell.CALLS, (int) calls(pc) + 1);
    }
  }

  /** How often the interpreter has taken the target with this index from the SWITCH at pc. */
  public long hits(int pc, int index) {
    return Integer.toUnsignedLong(UNSAFE.getInt(null, hitsAddress(pc, index)));
  }

  public void forgetHits() {
    for (int pc = 0; pc < offsets.length; pc++) {
      if (code.links[pc] instanceof SwitchTable table) {
        for (int i = 0; i < table.targets.length; i++) {
          UNSAFE.putInt(null, hitsAddress(pc, i), 0);
        }
      }
    }
  }

  private long hitsAddress(int pc, int index) {
    return Cell.list(at(pc)) + (long) index * Cell.CASE_BYTES + Cell.CASE_HITS;
  }

  /** The method's class has been unloaded. */
  public synchronized void free() {
    releaseLinks();
    space.free(entry - Cell.HEADER_BYTES, bytes);
  }

  private void releaseLinks() {
    for (int id : handleIds) {
      space.handles.remove(id);
    }
    for (long table : receiverTables) {
      space.free(table, Cell.RECEIVER_TABLE_BYTES);
    }
    handleIds.clear();
    receiverTables.clear();
  }
}
