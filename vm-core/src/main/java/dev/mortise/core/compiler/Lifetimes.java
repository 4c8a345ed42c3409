package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Where each value is live. Sets are of node ids. */
final class Lifetimes {
  final List<Node> nodes;

  /** By id, the first and last step at which the value is live, in the order of the blocks. */
  final int[] first;

  final int[] last;

  /** The references that are live at some safepoint, and the values that are parked. */
  final BitSet spilled = new BitSet();

  private final BitSet references = new BitSet();
  private final BitSet[] atEntry;
  private final BitSet[] parked;
  private final BitSet[] acrossSafepoint;

  Lifetimes(Graph graph, boolean parks) {
    nodes = graph.removeDeadNodes();
    first = new int[nodes.size()];
    last = new int[nodes.size()];
    Arrays.fill(first, Integer.MAX_VALUE);
    acrossSafepoint = new BitSet[nodes.size()];
    atEntry = new BitSet[graph.blocks.size()];
    Arrays.fill(atEntry, new BitSet());
    for (Node node : nodes) {
      references.set(node.id, node.kind == Kind.REFERENCE);
    }
    for (boolean changed = true; changed; changed &= !graph.loops.isEmpty()) {
      changed = false;
      for (Block block : graph.blocks.reversed()) {
        BitSet live = flowThrough(block);
        changed |= !live.equals(atEntry[block.index]);
        atEntry[block.index] = live;
      }
    }
    measure(graph);
    parked = new BitSet[atEntry.length];
    Arrays.fill(parked, new BitSet());
    for (Block block : graph.blocks) {
      if (parks && block.parks != null && block.predecessors.size() > 1) {
        park(block, block.parks);
      }
    }
  }

  private void park(Block join, Predicate<Node> isParked) {
    BitSet values = (BitSet) atEntry(join).clone();
    for (int id = values.nextSetBit(0); id >= 0; id = values.nextSetBit(id + 1)) {
      values.set(id, isParked.test(nodes.get(id)));
    }
    parked[join.index] = values;
    spilled.or(values);
  }

  /** What is in its slot, and not in its local, as the block begins. */
  BitSet parkedAt(Block block) {
    return parked[block.index];
  }

  /** What is live as the block begins, without its phis. */
  BitSet atEntry(Block block) {
    return atEntry[block.index];
  }

  BitSet referencesAcross(Node safepoint) {
    return acrossSafepoint[safepoint.id];
  }

  private BitSet atExit(Block block) {
    BitSet live = new BitSet();
    for (Block successor : block.ending().successors) {
      live.or(atEntry[successor.index]);
      for (Node phi : successor.phis) {
        use(live, phi.inputs[successor.predecessors.indexOf(block)]);
      }
    }
    return live;
  }

  private BitSet flowThrough(Block block) {
    BitSet live = atExit(block);
    for (int i = block.nodes.size() - 1; i >= 0; i--) {
      Node node = block.nodes.get(i);
      live.clear(node.id);
      if (node.state != null) {
        for (Node value : node.state.variables()) {
          live.set(value.id);
        }
      }
      if (node.safepoint != null) {
        BitSet across = (BitSet) live.clone();
        across.and(references);
        acrossSafepoint[node.id] = across;
        spilled.or(across);
      }
      for (Node input : node.inputs) {
        use(live, input);
      }
    }
    for (Node phi : block.phis) {
      live.clear(phi.id);
    }
    return live;
  }

  private static void use(BitSet live, Node value) {
    if (value.block != null) {
      live.set(value.id);
    }
  }

  private void measure(Graph graph) {
    int step = 0;
    for (Block block : graph.blocks) {
      extend(atEntry(block), ++step);
      for (Node phi : block.phis) {
        extend(phi, step);
      }
      for (Node node : block.nodes) {
        extend(node, ++step);
        for (Node input : node.inputs) {
          extend(input, step);
        }
        for (Node value : node.state == null ? List.<Node>of() : node.state.variables()) {
          extend(value, step);
        }
      }
      extend(atExit(block), step);
      for (Block successor : block.ending().successors) {
        for (Node phi : successor.phis) {
          extend(phi, step);
        }
      }
    }
  }

  private void extend(BitSet values, int step) {
    for (int id = values.nextSetBit(0); id >= 0; id = values.nextSetBit(id + 1)) {
      extend(nodes.get(id), step);
    }
  }

  private void extend(Node value, int step) {
    if (value.block != null) {
      first[value.id] = Math.min(first[value.id], step);
      last[value.id] = step;
    }
  }
}
