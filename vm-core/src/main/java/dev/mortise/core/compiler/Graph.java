package dev.mortise.core.compiler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A method with all that was inlined into it. */
final class Graph {
  /** A loop, with the block that enters it and the interpreter's state there. */
  record Loop(Block preheader, Block header, FrameState entryState) {}

  final List<Block> blocks = new ArrayList<>();

  /** A loop comes before those inside it. */
  final List<Loop> loops = new ArrayList<>();

  /** The slots of the frame that are lock records of some inlined method. */
  final BitSet lockSlots = new BitSet();

  boolean locksInLoop;

  /** How far the inlined frames reach. */
  int frameBytes;

  void place(Block block) {
    if (block.index < 0) {
      block.index = blocks.size();
      blocks.add(block);
    }
  }

  void insert(int index, Block block) {
    blocks.add(index, block);
    for (int i = index; i < blocks.size(); i++) {
      blocks.get(i).index = i;
    }
  }

  /** Drops the nodes that nothing needs, and returns the others by their new ids. */
  List<Node> removeDeadNodes() {
    List<Node> live = new ArrayList<>();
    for (Block block : blocks) {
      for (Node node : block.nodes) {
        if (!node.isRemovable()) {
          keep(node, live);
        }
      }
    }
    for (int i = 0; i < live.size(); i++) {
      Node node = live.get(i);
      for (Node input : node.inputs) {
        keep(input, live);
      }
      if (node.state != null) {
        for (Node value : node.state.variables()) {
          keep(value, live);
        }
      }
    }
    for (Block block : blocks) {
      block.phis.removeIf(node -> node.id < 0);
      block.nodes.removeIf(node -> node.id < 0);
    }
    return live;
  }

  private static void keep(Node node, List<Node> live) {
    if (node.block != null && node.id < 0) {
      node.id = live.size();
      live.add(node);
    }
  }
}
