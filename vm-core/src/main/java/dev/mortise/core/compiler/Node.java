package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.heap.klass.Klass;
import org.jspecify.annotations.Nullable;

/** A value or an action in the graph, which is in static single assignment form. */
abstract class Node {
  /** What the optimiser may do with a node. */
  enum Effect {
    /** Depends on its inputs alone. */
    PURE,
    /** Reads its {@link #location}. */
    READ,
    /** Reads what changes only at a safepoint. */
    SETTLED,
    /** May be dropped if it is unused, but never moved. */
    PINNED,
    /** Writes its {@link #location}. */
    WRITE,
    /** Stays where it is, and changes nothing that the graph has read. */
    ORDERED,
    /** Synchronises, or may write anything. */
    BARRIER
  }

  /** Null if the node yields no guest value. */
  final @Nullable Kind kind;

  final Effect effect;
  Node[] inputs;

  /** Accesses of different locations never overlap. */
  int location;

  /** Where the interpreter takes over if this node fails or throws. */
  @Nullable FrameState state;

  /** Set if objects may move here. */
  @Nullable Position safepoint;

  /** Null for a node that has no place of its own, and is written out at each use. */
  @Nullable Block block;

  /** What holds for this reference wherever it is used. */
  boolean nonNull;

  @Nullable Klass exactKlass;

  /** Numbers the nodes that survive optimisation. */
  int id = -1;

  Node(@Nullable Kind kind, Effect effect, Node... inputs) {
    this.kind = kind;
    this.effect = effect;
    this.inputs = inputs;
  }

  /** Writes the node's code; a node without a block pushes its value. */
  abstract void emit(CodeWriter out);

  final Kind valueKind() {
    return requireNonNull(kind);
  }

  final boolean isRemovable() {
    return effect == Effect.PURE
        || effect == Effect.READ
        || effect == Effect.SETTLED
        || effect == Effect.PINNED;
  }
}
