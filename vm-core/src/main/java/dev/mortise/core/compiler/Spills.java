package dev.mortise.core.compiler;

import dev.mortise.core.thread.Frame;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Tracks, as code is written, where each reference is up to date: in its local, in its slot of the
 * frame, or in both. The collector updates only slots. A reference is stored the first time that it
 * meets a safepoint, and reloaded only when it is next used or paths join.
 *
 * <p>In compact code, a reference that meets any safepoint is stored once where it is defined, and
 * paths join with it in its slot. That is slower, but needs no code at calls and joins.
 */
final class Spills {
  /** By node id: whose slot is up to date, and whose local is not. */
  record Snapshot(BitSet inSlot, BitSet stale) {}

  private final CodeWriter out;
  private final Lifetimes lifetimes;
  private final Homes homes;
  private final boolean compact;
  private final Map<Block, Snapshot> atEntry = new HashMap<>();
  private BitSet inSlot = new BitSet();
  private BitSet stale = new BitSet();

  Spills(CodeWriter out, Lifetimes lifetimes, Homes homes, boolean compact) {
    this.compact = compact;
    this.out = out;
    this.lifetimes = lifetimes;
    this.homes = homes;
  }

  Snapshot snapshot() {
    return new Snapshot((BitSet) inSlot.clone(), (BitSet) stale.clone());
  }

  void enter(Block block) {
    Snapshot known = atEntry.get(block);
    if (known != null) {
      inSlot = known.inSlot();
      stale = known.stale();
    }
    if (compact && block.predecessors.size() > 1) {
      stale.or(lifetimes.spilled);
      inSlot.or(lifetimes.spilled);
    }
    BitSet parked = lifetimes.parkedAt(block);
    stale.or(parked);
    inSlot.or(parked);
    for (Node phi : block.phis) {
      defined(phi);
    }
  }

  /** A loop's header is written before its back edge, but a slot stays valid around a loop. */
  void leave(Block block) {
    for (Block successor : block.ending().successors) {
      if (successor.index > block.index) {
        Snapshot mine = snapshot();
        mine.stale().and(lifetimes.atEntry(successor));
        Snapshot earlier = atEntry.putIfAbsent(successor, mine);
        if (earlier != null) {
          earlier.inSlot().and(inSlot);
        }
      }
    }
  }

  void arrivesInSlot(Node value) {
    inSlot.set(value.id);
    stale.set(value.id);
  }

  void defined(Node value) {
    inSlot.clear(value.id);
    stale.clear(value.id);
    if (compact && lifetimes.spilled.get(value.id)) {
      storeCompactly(value);
      inSlot.set(value.id);
    }
  }

  boolean isInSlot(Node value) {
    return inSlot.get(value.id);
  }

  boolean isStale(Node value) {
    return value.block != null && stale.get(value.id);
  }

  /** Brings the value's local up to date. */
  void refresh(Node value) {
    if (isStale(value)) {
      out.push(value);
      out.storeLocal(value);
      stale.clear(value.id);
    }
  }

  void reloadFor(Block target) {
    BitSet parked = lifetimes.parkedAt(target);
    saveAll(parked, false);
    BitSet live = (BitSet) lifetimes.atEntry(target).clone();
    live.andNot(parked);
    for (int id = stale.nextSetBit(0); id >= 0; id = stale.nextSetBit(id + 1)) {
      if (live.get(id) && !(compact && lifetimes.spilled.get(id))) {
        refresh(lifetimes.nodes.get(id));
      }
    }
  }

  /** Stores what the collector must see. Code that rarely runs is made short rather than quick. */
  void save(Node safepoint, boolean rarely) {
    saveAll(lifetimes.referencesAcross(safepoint), rarely);
  }

  private void saveAll(BitSet live, boolean rarely) {
    for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      Node value = lifetimes.nodes.get(id);
      if (inSlot.get(id)) {
        continue;
      }
      if (rarely) {
        storeCompactly(value);
      } else {
        out.writeFrame(offsetOf(value), value);
      }
      inSlot.set(id);
    }
  }

  private void storeCompactly(Node value) {
    out.pushFrameAddress(0);
    out.pushInt(homes.slot(value.id));
    out.push(value);
    out.invoke(HostCalls.SPILL);
  }

  void objectsMayHaveMoved(Node safepoint) {
    stale.or(lifetimes.referencesAcross(safepoint));
  }

  /** Ends a slow path, by reloading what the fast path has in locals. */
  void rejoin(Node safepoint, Snapshot fastPath) {
    if (compact) {
      return;
    }
    stale.andNot(fastPath.stale());
    stale.and(lifetimes.referencesAcross(safepoint));
    for (int id = stale.nextSetBit(0); id >= 0; id = stale.nextSetBit(id + 1)) {
      pushFromSlot(lifetimes.nodes.get(id));
      out.storeLocal(lifetimes.nodes.get(id));
    }
    inSlot = fastPath.inSlot();
    stale = fastPath.stale();
  }

  void pushFromSlot(Node value) {
    out.pushFrameAddress(0);
    out.pushInt(homes.slot(value.id));
    out.invoke(HostCalls.RELOAD);
  }

  int offsetOf(Node value) {
    return homes.slot(value.id) * Frame.SLOT_BYTES;
  }

  int[] slotsAcross(Node safepoint) {
    BitSet live = lifetimes.referencesAcross(safepoint);
    int[] slots = new int[live.cardinality()];
    for (int i = 0, id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      slots[i++] = homes.slot(id);
    }
    return slots;
  }
}
