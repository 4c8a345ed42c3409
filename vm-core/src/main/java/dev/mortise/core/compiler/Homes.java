package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.thread.Frame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Gives each value a host local, and each that is live at a safepoint or parked a slot of the guest
 * frame, by linear scan. A local never changes its type, so all stack map frames are the same.
 */
final class Homes {
  /** After the entry itself, the thread and the frame's address. */
  static final int FIRST_LOCAL = 4;

  /** The kinds of the locals, in order. */
  final List<Kind> locals = new ArrayList<>();

  /** How far the slots reach that hold something other than a reference. */
  int parkedBytes;

  private final Lifetimes lifetimes;
  private final int[] localOf;
  private final int[] slotOf;
  private final List<Integer> localBusyUntil = new ArrayList<>();
  private final List<Integer> slotBusyUntil = new ArrayList<>();

  Homes(Lifetimes lifetimes, BitSet lockSlots) {
    this.lifetimes = lifetimes;
    localOf = new int[lifetimes.nodes.size()];
    slotOf = new int[localOf.length];
    occupySlot(0, Integer.MAX_VALUE);
    for (int slot = lockSlots.nextSetBit(0); slot >= 0; slot = lockSlots.nextSetBit(slot + 1)) {
      occupySlot(slot, Integer.MAX_VALUE);
    }
    List<Node> values = new ArrayList<>();
    for (Node node : lifetimes.nodes) {
      if (node instanceof Values.Incoming incoming && node.kind == Kind.REFERENCE) {
        slotOf[node.id] = incoming.register;
        occupySlot(incoming.register, lifetimes.last[node.id]);
      }
      if (node.kind != null) {
        values.add(node);
      }
    }
    values.sort((a, b) -> lifetimes.first[a.id] - lifetimes.first[b.id]);
    for (Node value : values) {
      assignLocal(value);
      if (lifetimes.spilled.get(value.id) && slotOf[value.id] == 0) {
        assignSlot(value.id);
        if (value.kind != Kind.REFERENCE) {
          parkedBytes = Math.max(parkedBytes, (slotOf[value.id] + 1) * Frame.SLOT_BYTES);
        }
      }
    }
  }

  private void assignLocal(Node value) {
    Kind kind = value.kind == Kind.REFERENCE ? Kind.LONG : value.valueKind();
    int local = FIRST_LOCAL;
    int i = 0;
    while (i < locals.size()
        && (locals.get(i) != kind || localBusyUntil.get(i) >= lifetimes.first[value.id])) {
      local += locals.get(i++).bytecodeSlots();
    }
    if (i == locals.size()) {
      locals.add(kind);
      localBusyUntil.add(0);
    }
    localBusyUntil.set(i, lifetimes.last[value.id]);
    localOf[value.id] = local;
  }

  private void assignSlot(int id) {
    int slot = 0;
    while (slot < slotBusyUntil.size() && slotBusyUntil.get(slot) >= lifetimes.first[id]) {
      slot++;
    }
    occupySlot(slot, lifetimes.last[id]);
    slotOf[id] = slot;
  }

  private void occupySlot(int slot, int until) {
    while (slotBusyUntil.size() <= slot) {
      slotBusyUntil.add(0);
    }
    slotBusyUntil.set(slot, until);
  }

  int local(Node value) {
    return localOf[value.id];
  }

  int slot(int id) {
    return slotOf[id];
  }

  int slotBytes() {
    return slotBusyUntil.size() * Frame.SLOT_BYTES;
  }
}
