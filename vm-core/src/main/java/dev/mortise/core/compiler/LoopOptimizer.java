package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Does for a loop what the host cannot. To the host, all guest memory is one array, so any store
 * may change any field or length; and a poll in every iteration keeps it from unrolling.
 */
final class LoopOptimizer {
  /** Iterations of a counted loop between two polls. */
  private static final int STRIP = 4096;

  /** The same for a loop that locks, whose iterations take longer. */
  private static final int SHORT_STRIP = 256;

  private static final int MAX_STEP = 1 << 16;

  /** A wider mask, such as that of a char or a sign, says little about the size of a table. */
  private static final int WIDEST_MASK = (1 << 14) - 1;

  private final Graph graph;
  private final Graph.Loop loop;
  private final Block header;
  private final List<Block> latches;
  private final Set<Block> body = new LinkedHashSet<>();
  private final Set<Integer> written = new HashSet<>();
  private boolean hasBarrier;

  private LoopOptimizer(Graph graph, Graph.Loop loop) {
    this.graph = graph;
    this.loop = loop;
    header = loop.header();
    latches = header.predecessors.subList(1, header.predecessors.size());
    body.add(header);
    Deque<Block> pending = new ArrayDeque<>(latches);
    while (!pending.isEmpty()) {
      Block block = pending.remove();
      if (body.add(block)) {
        pending.addAll(block.predecessors);
      }
    }
    for (Block block : body) {
      for (Node node : block.nodes) {
        hasBarrier |= node.effect == Node.Effect.BARRIER;
        if (node.effect == Node.Effect.WRITE) {
          written.add(node.location);
        }
      }
    }
  }

  static void optimize(Graph graph, Node self, MethodHistory history) {
    boolean hoistsChecks = !history.hoistingFailed;
    List<LoopOptimizer> loops = new ArrayList<>();
    for (Graph.Loop loop : graph.loops.reversed()) {
      if (loop.header().predecessors.size() > 1) {
        loops.add(new LoopOptimizer(graph, loop));
        loops.getLast().hoist(hoistsChecks, hoistsChecks && !history.wideningFailed);
      }
    }
    // A short inner loop never ends a strip, so the loops around it must keep their polls.
    Set<Block> mined = new HashSet<>();
    for (LoopOptimizer loop : loops) {
      if (Collections.disjoint(loop.body, mined) && loop.stripMine(self, hoistsChecks)) {
        mined.add(loop.header);
      }
    }
  }

  private boolean isInvariant(Node node) {
    return node.block == null || !body.contains(node.block);
  }

  private boolean hasInvariantInputs(Node node) {
    for (Node input : node.inputs) {
      if (!isInvariant(input)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Moves invariant nodes that run in every iteration to before the loop. A load is safe only
   * behind its checks, which are invariant too, so this stops at the first that cannot move.
   */
  private void hoist(boolean hoistsChecks, boolean widensChecks) {
    Deque<Block> spine = new ArrayDeque<>();
    for (Block block = Block.commonDominator(latches);
        body.contains(block);
        block = requireNonNull(block.dominator)) {
      spine.push(block);
    }
    for (Block block : spine) {
      for (Iterator<Node> nodes = block.nodes.iterator(); nodes.hasNext(); ) {
        Node node = nodes.next();
        if (widensChecks && node instanceof Guard guard && checkMaskInstead(guard)) {
          nodes.remove();
          continue;
        }
        if (node.inputs.length == 0 || !hasInvariantInputs(node)) {
          continue;
        }
        if (node instanceof Guard guard && hoistsChecks) {
          guard.state = loop.entryState();
          // A finding that proves wrong is dropped, which leaves the other checks their place.
          guard.reason = guard.reliesOn == null ? ExitReason.HOISTED_CHECK : guard.reason;
        } else if (node instanceof Guard || node instanceof Ending) {
          return;
        } else if (!canMove(node)) {
          continue;
        }
        nodes.remove();
        addBeforeLoop(node);
      }
    }
  }

  /** If the mask of {@code array[x & mask]} is a valid index, so is every other that it yields. */
  private boolean checkMaskInstead(Guard check) {
    Constant mask = Arithmetic.maskOf(check.inputs[0]);
    Node length = check.inputs[1];
    if (check.comparison != Comparison.BELOW
        || mask == null
        || mask.bits > WIDEST_MASK
        || !isInvariant(length)) {
      return false;
    }
    Guard wider = new Guard(Comparison.BELOW, mask, length, ExitReason.WIDENED_CHECK);
    wider.state = loop.entryState();
    addBeforeLoop(wider);
    return true;
  }

  private void addBeforeLoop(Node node) {
    List<Node> before = loop.preheader().nodes;
    node.block = loop.preheader();
    before.add(before.size() - 1, node);
  }

  private boolean canMove(Node node) {
    return node.effect == Node.Effect.PURE
        || (node.effect == Node.Effect.READ
            && (node.location == Access.IMMUTABLE
                || (!hasBarrier && !written.contains(node.location))));
  }

  /**
   * Turns {@code while (i < n) { body; poll }} into {@code do { end = min(n, i + STRIP); while (i <
   * end) body; poll } while (i < n)}.
   */
  private boolean stripMine(Node self, boolean hoistsChecks) {
    if (hasBarrier && graph.lockSlots.isEmpty()) {
      return false; // its calls cost more than its poll
    }
    Position poll = pollPosition();
    if (poll == null
        || !hasRepeatableHeader()
        || !(header.ending() instanceof Ending.Branch test)) {
      return false;
    }
    int exit = body.contains(test.successors[0]) ? 1 : 0;
    Comparison stays = exit == 1 ? test.comparison : test.comparison.negated();
    Node counter = test.inputs[0];
    Node limit = test.inputs[1];
    int step = stepOf(counter);
    boolean approachesLimit =
        step > 0
            ? stays == Comparison.LT || stays == Comparison.LE
            : step < 0 && (stays == Comparison.GT || stays == Comparison.GE);
    if (!approachesLimit || body.contains(test.successors[exit]) || !isInvariant(limit)) {
      return false;
    }
    // A counter that wrapped around would never reach the end of its strip.
    int overshoot = stays == Comparison.LT ? step - 1 : stays == Comparison.GT ? step + 1 : step;
    if (overshoot != 0) {
      if (!hoistsChecks) {
        return false;
      }
      Node furthest = Constant.of((step > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE) - overshoot);
      Guard guard =
          new Guard(
              step > 0 ? Comparison.LE : Comparison.GE, limit, furthest, ExitReason.HOISTED_CHECK);
      guard.state = loop.entryState();
      addBeforeLoop(guard);
    }
    for (Block latch : latches) {
      latch.nodes.removeIf(LoopOptimizer::isPoll);
    }
    for (Block block : body) {
      for (Node node : block.nodes) {
        if (node instanceof Guard
            && follows(node.inputs[0], counter)
            && node.inputs[1] instanceof Access length) {
          length.noteBoundsCountedLoop();
        }
      }
    }
    Block outer = wrapHeader();
    hoistIntoStrip(outer);
    Node stride = Constant.of(step * (hasBarrier ? SHORT_STRIP : STRIP));
    test.inputs[1] =
        outer.add(
            new HostCall(
                HostCalls.STRIP_END, Kind.INT, Node.Effect.PURE, counter.inputs[0], stride, limit));
    outer.add(new Ending.Jump(header));

    Block after = test.successors[exit];
    Block check = header.newSuccessor();
    Block again = check.newSuccessor();
    test.successors[exit] = check;
    after.predecessors.set(0, check);
    check.add(new FreshFrame());
    check.add(new Ending.Branch(stays, counter, limit, again, after));
    GraphBuilder.appendPoll(again, self, poll);
    again.jumpTo(outer);
    parkUnusedValues(outer);
    graph.insert(after.index, check);
    graph.insert(after.index, again);
    return true;
  }

  private void parkUnusedValues(Block outer) {
    Set<Node> used = new HashSet<>();
    for (Block block : body) {
      block.phis.forEach(phi -> Collections.addAll(used, phi.inputs));
      block.nodes.forEach(node -> Collections.addAll(used, node.inputs));
      block.parks =
          value -> isInvariant(value) && !outer.equals(value.block) && !used.contains(value);
    }
    outer.parks = value -> value.kind == Kind.REFERENCE || !used.contains(value);
  }

  /** Whether an index is the counter, or a sum, product or shift that has it as a term. */
  private boolean follows(Node index, Node counter) {
    if (index instanceof Arithmetic term && term.isLinear() && !isInvariant(term)) {
      Node right = term.inputs[1];
      return isInvariant(right)
          ? follows(term.inputs[0], counter)
          : isInvariant(term.inputs[0]) && follows(right, counter);
    }
    return index.equals(counter);
  }

  /** What only a safepoint can change is read once for a strip that has none. */
  private void hoistIntoStrip(Block outer) {
    List<HostCall> settled = new ArrayList<>();
    for (Block block : body) {
      for (Node node : block.nodes) {
        if (node.safepoint != null) {
          return;
        }
        if (node.effect == Node.Effect.SETTLED && hasInvariantInputs(node)) {
          settled.add((HostCall) node);
        }
      }
    }
    for (HostCall read : settled) {
      requireNonNull(read.block).nodes.remove(read);
      HostCall first = read;
      for (HostCall earlier : settled.reversed()) {
        first = earlier.repeats(read) ? earlier : first;
      }
      if (first.equals(read)) {
        outer.add(read);
      } else {
        replaceInputs(read, first);
      }
    }
  }

  private void replaceInputs(Node old, Node replacement) {
    for (Block block : body) {
      for (Node node : block.nodes) {
        Collections.replaceAll(Arrays.asList(node.inputs), old, replacement);
      }
    }
  }

  /** Puts a loop header in front of this one, with the same variables. */
  private Block wrapHeader() {
    Block outer = loop.preheader().newSuccessor();
    loop.preheader().ending().successors[0] = outer;
    header.predecessors.set(0, outer);
    for (Values.Phi phi : header.phis) {
      phi.inputs[0] = outer.addPhi(phi.valueKind(), phi.inputs[0], phi);
    }
    graph.insert(header.index, outer);
    return outer;
  }

  private static boolean isPoll(Node node) {
    return node instanceof SlowPath slowPath && slowPath.isPoll();
  }

  private @Nullable Position pollPosition() {
    for (Node node : latches.getFirst().nodes.reversed()) {
      if (isPoll(node)) {
        return node.safepoint;
      }
    }
    return null;
  }

  private boolean hasRepeatableHeader() {
    for (Node node : header.nodes) {
      if (!node.isRemovable() && !(node instanceof Guard) && !(node instanceof Ending)) {
        return false;
      }
    }
    return true;
  }

  /** What every iteration adds to an int variable of this loop, or else 0. */
  private int stepOf(Node counter) {
    if (!header.phis.contains(counter)
        || !(counter.inputs[1] instanceof Arithmetic next)
        || next.opcode != Opcodes.IADD
        || !next.inputs[0].equals(counter)
        || !(next.inputs[1] instanceof Constant step)
        || Collections.frequency(Arrays.asList(counter.inputs), next) != latches.size()) {
      return 0;
    }
    return Math.abs(step.bits) < MAX_STEP ? (int) step.bits : 0;
  }
}
