package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Nodes that run in order. Only a {@link Ending.Jump} leads to a block with several entrances. */
final class Block {
  final List<Values.Phi> phis = new ArrayList<>(0);
  final List<Node> nodes = new ArrayList<>();
  final List<Block> predecessors = new ArrayList<>(1);
  final Label label = new Label();

  /** In a counted loop: what waits in the frame, and so leaves the host its registers. */
  @Nullable Predicate<Node> parks;

  @Nullable Block dominator;
  int depth;

  /** The place in the graph's order, in which only a loop's back edge goes backwards. */
  int index = -1;

  Block(@Nullable Block dominator) {
    this.dominator = dominator;
    depth = dominator == null ? 0 : dominator.depth + 1;
  }

  /** A block that only this one leads to. */
  Block newSuccessor() {
    Block successor = new Block(this);
    successor.predecessors.add(this);
    return successor;
  }

  <T extends Node> T add(T node) {
    node.block = this;
    nodes.add(node);
    return node;
  }

  Values.Phi addPhi(Kind kind, Node... inputs) {
    Values.Phi phi = new Values.Phi(kind, inputs);
    phi.block = this;
    phis.add(phi);
    return phi;
  }

  void jumpTo(Block target) {
    add(new Ending.Jump(target));
    target.predecessors.add(this);
  }

  Ending ending() {
    return (Ending) nodes.getLast();
  }

  static Block commonDominator(List<Block> blocks) {
    Block common = blocks.getFirst();
    for (Block block : blocks) {
      Block other = block;
      while (!common.equals(other)) {
        if (common.depth > other.depth) {
          common = requireNonNull(common.dominator);
        } else {
          other = requireNonNull(other.dominator);
        }
      }
    }
    return common;
  }
}
