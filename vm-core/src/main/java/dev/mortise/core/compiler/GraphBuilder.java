package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Appends to a graph along one path at a time, and leaves out the tests whose result is known. */
final class GraphBuilder {
  /** The instruction that is being translated. */
  interface Origin {
    Position position();

    FrameState stateBefore();

    FrameState stateAcross();
  }

  final Graph graph = new Graph();
  final Node self = new Values.Self();

  @SuppressWarnings("NullAway.Init")
  Origin origin;

  private @Nullable Path path;
  private int size;

  /** Whether the current instruction has tried something that it must not do twice. */
  private boolean hasActed;

  GraphBuilder() {
    resume(new Path(new Block(null)));
  }

  /** The number of nodes so far. */
  int size() {
    return size;
  }

  void startInstruction() {
    hasActed = false;
  }

  boolean isReachable() {
    return path != null;
  }

  Path path() {
    return requireNonNull(path);
  }

  Path suspend() {
    Path suspended = path();
    path = null;
    return suspended;
  }

  /** Continues on a path; null is one that is never taken. */
  void resume(@Nullable Path next) {
    path = next;
    if (next != null) {
      graph.place(next.block);
    }
  }

  <T extends Node> T add(T node) {
    Path current = path();
    size++;
    hasActed |= node.effect == Node.Effect.BARRIER || node.effect == Node.Effect.WRITE;
    if (node.effect == Node.Effect.BARRIER) {
      current.forgetContents();
    } else if (node.effect == Node.Effect.WRITE) {
      current.forgetContents(node.location);
    }
    if (!node.isRemovable() && !(node instanceof Guard) && !(node instanceof Ending)) {
      current.repeatFrom = null;
    }
    return current.block.add(node);
  }

  Node call(HostMember member, @Nullable Kind kind, Node.Effect effect, Node... inputs) {
    return add(new HostCall(member, kind, effect, inputs));
  }

  /** Adds a node at which objects may move and exceptions may be thrown. */
  <T extends Node> T addSafepoint(T node) {
    linkHold();
    node.safepoint = origin.position();
    node.state = node.safepoint.isCovered() ? origin.stateAcross() : null;
    return add(node);
  }

  /** Comes before anything that could look at the thread's lock records. */
  void linkHold() {
    linkHold(path());
  }

  void linkHold(Path on) {
    Hold hold = on.hold;
    if (hold != null && !hold.isLinked()) {
      for (Hold each : hold.unlinked()) {
        on.block.add(each.newLinking(self));
      }
      on.hold = hold.linked();
      on.repeatFrom = null;
    }
  }

  void poll() {
    linkHold();
    appendPoll(path().block, self, origin.position());
    path().repeatFrom = null;
  }

  /** Leaves a poll to the interpreter, so that no record has to be linked for it. */
  void leaveToPoll() {
    guardNonZero(call(HostCalls.POLL_WORD, Kind.LONG, Node.Effect.PINNED, self), ExitReason.RARE);
  }

  static void appendPoll(Block block, Node self, Position position) {
    Node word = block.add(new HostCall(HostCalls.POLL_WORD, Kind.LONG, Node.Effect.PINNED, self));
    block.add(new SlowPath(HostCalls.POLL, null, Node.Effect.ORDERED, word, self)).safepoint =
        position;
  }

  /** Checks between two side effects share one state, and so one piece of exit code. */
  FrameState exitState() {
    Path current = path();
    if (current.repeatFrom == null) {
      current.repeatFrom = origin.stateBefore();
    }
    return current.repeatFrom;
  }

  void end(Ending ending) {
    add(ending);
    path = null;
  }

  void exit(ExitReason reason) {
    end(new Ending.Exit(exitState(), reason));
  }

  /** The path goes on even if the guard must fail, so that callers need not ask. */
  void guard(Comparison comparison, Node left, Node right, ExitReason reason) {
    guard(comparison, left, right, reason, null);
  }

  /** Guards what a survey has found. */
  void expect(Comparison comparison, Node left, Node right, @Nullable Probe finding) {
    guard(comparison, left, right, ExitReason.SPECULATION, finding);
  }

  private void guard(
      Comparison comparison, Node left, Node right, ExitReason reason, @Nullable Probe reliesOn) {
    if (!Boolean.TRUE.equals(decide(comparison, left, right))) {
      Guard guard = new Guard(comparison, left, right, reason);
      guard.reliesOn = reliesOn;
      guard.state = exitState();
      add(guard);
      learn(path(), comparison, left, right);
      if (hasActed) {
        add(new Values.Success());
      }
    }
  }

  void guardNonZero(Node value, ExitReason reason) {
    guard(Comparison.NE, value, Constant.zero(value.valueKind()), reason);
  }

  void guardZero(Node value, ExitReason reason) {
    guard(Comparison.EQ, value, Constant.zero(value.valueKind()), reason);
  }

  Node nonNull(Node object) {
    guardNonZero(object, ExitReason.RARE);
    return object;
  }

  /** Returns the path on which the comparison holds, and continues on the other. */
  @Nullable Path branch(Comparison comparison, Node left, Node right) {
    Boolean known = decide(comparison, left, right);
    if (known != null) {
      return known ? suspend() : null;
    }
    Path from = path();
    Path ifTrue = from.continuedIn(from.block.newSuccessor());
    Path ifFalse = from.continuedIn(from.block.newSuccessor());
    end(new Ending.Branch(comparison, left, right, ifTrue.block, ifFalse.block));
    learn(ifTrue, comparison, left, right);
    learn(ifFalse, comparison.negated(), left, right);
    resume(ifFalse);
    return ifTrue;
  }

  private @Nullable Boolean decide(Comparison comparison, Node left, Node right) {
    if (left.equals(right)) {
      return comparison.holds(0, 0);
    }
    if (left instanceof Constant first && right instanceof Constant second) {
      // One object is always one node.
      boolean objects = first.object != null || second.object != null;
      return objects ? comparison.holds(0, 1) : comparison.holds(first.bits, second.bits);
    }
    if (left.kind == Kind.REFERENCE && Constant.isZero(right) && path().isNonNull(left)) {
      return comparison.holds(1, 0);
    }
    return null;
  }

  private static void learn(Path path, Comparison comparison, Node left, Node right) {
    if (comparison != Comparison.NE || !Constant.isZero(right)) {
      return;
    }
    if (left.kind == Kind.REFERENCE) {
      path.learn(left, Path.Topic.NON_NULL, true);
    } else if (left instanceof TypeTest test) {
      path.learnType(test.inputs[0], test.type);
      if (!test.acceptsNull) {
        path.learn(test.inputs[0], Path.Topic.NON_NULL, true);
      }
    }
  }

  /** Continues where the paths meet. */
  void merge(List<Path> paths) {
    if (paths.size() <= 1) {
      resume(paths.isEmpty() ? null : paths.getFirst());
      return;
    }
    List<Block> ends = new ArrayList<>();
    for (Path each : paths) {
      graph.place(each.block);
      ends.add(each.block);
    }
    Path merged = paths.getFirst().continuedIn(new Block(Block.commonDominator(ends)));
    boolean sameLocks = true;
    for (Path each : paths) {
      sameLocks &= merged.hold != null && merged.hold.isOfSameLocks(each.hold);
    }
    List<Hold> holds = new ArrayList<>();
    for (Path each : paths) {
      if (sameLocks) {
        holds.add(requireNonNull(each.hold));
      } else {
        linkHold(each);
      }
      each.block.jumpTo(merged.block);
      merged.intersect(each);
    }
    resume(merged);
    merged.hold = sameLocks ? mergeHolds(paths, holds) : null;
  }

  private Hold mergeHolds(List<Path> paths, List<Hold> holds) {
    Node[] states = new Node[holds.size()];
    List<Hold> outers = new ArrayList<>();
    for (int i = 0; i < states.length; i++) {
      states[i] = holds.get(i).state();
      Hold outer = holds.get(i).outer();
      if (outer != null) {
        outers.add(outer);
      }
    }
    Hold first = holds.getFirst();
    return new Hold(
        first.place(),
        first.object(),
        mergeValues(paths, states),
        outers.isEmpty() ? null : mergeHolds(paths, outers));
  }

  /** After {@link #merge}, the value that stands for one value from each path. */
  Node mergeValues(List<Path> paths, Node[] values) {
    boolean same = true;
    for (Node value : values) {
      same &= value.equals(values[0]) || Constant.haveSameBits(value, values[0]);
    }
    if (same) {
      return values[0];
    }
    Node phi = path().block.addPhi(values[0].valueKind(), values);
    if (phi.kind == Kind.REFERENCE) {
      phi.nonNull = true;
      phi.exactKlass = paths.getFirst().exactKlass(values[0]);
      for (int i = 0; i < values.length; i++) {
        phi.nonNull &= paths.get(i).isNonNull(values[i]);
        if (!Objects.equals(phi.exactKlass, paths.get(i).exactKlass(values[i]))) {
          phi.exactKlass = null;
        }
      }
    }
    return phi;
  }
}
