package dev.mortise.core.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves stores behind the checks that follow them. Until something has been stored, a failed check
 * can start again where the check before it would, so the two share their exit code, and the values
 * between them need not be kept for the interpreter.
 */
final class LateStores {
  /** Each holds its operands in registers while it waits. */
  private static final int MAX_WAITING = 3;

  private final List<Node> waiting = new ArrayList<>();

  /** The state of the last check, if only the waiting stores have had an effect since. */
  private @Nullable FrameState repeatFrom;

  private LateStores() {}

  static void apply(Graph graph) {
    for (Block block : graph.blocks) {
      new LateStores().reorder(block);
    }
  }

  private void reorder(Block block) {
    List<Node> nodes = List.copyOf(block.nodes);
    block.nodes.clear();
    for (Node node : nodes) {
      if (repeatFrom != null && isPlainStore(node) && waiting.size() < MAX_WAITING) {
        waiting.add(node);
        continue;
      }
      if (node instanceof Guard) {
        node.state = waiting.isEmpty() ? node.state : repeatFrom;
        repeatFrom = node.state;
      } else if (!node.isRemovable() || mayReadWaiting(node)) {
        block.nodes.addAll(waiting);
        waiting.clear();
        repeatFrom = null;
      }
      block.nodes.add(node);
    }
  }

  private static boolean isPlainStore(Node node) {
    return node instanceof Access && node.effect == Node.Effect.WRITE;
  }

  private boolean mayReadWaiting(Node node) {
    for (Node store : waiting) {
      if (node.effect == Node.Effect.PINNED
          || (node.effect == Node.Effect.READ && node.location == store.location)) {
        return true;
      }
    }
    return false;
  }
}
