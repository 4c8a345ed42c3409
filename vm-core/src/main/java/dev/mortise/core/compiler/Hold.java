package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.sync.locks.DeferredLocks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * A lock that compiled code has taken, and whose record it may not have linked yet. The newest
 * hold's record is the thread's top one as soon as it is linked.
 *
 * @param place what is the same on every path
 * @param state an int, as {@link DeferredLocks} defines it
 * @param outer the enclosing hold, if it is known; it is always linked before this one
 */
record Hold(Hold.Place place, Node object, Node state, @Nullable Hold outer) {
  private static final HostMember LINK = HostMember.method(DeferredLocks.class, "link");

  /**
   * @param recordOffset where the record is in the compiled frame
   * @param site the number by which tools know the instruction, or 0
   */
  record Place(DeferredLocks locks, int recordOffset, int site) {}

  /** The address of a hold's record, which will be the thread's top record once it is linked. */
  static final class RecordAddress extends Node {
    final int offset;

    RecordAddress(int offset) {
      super(Kind.LONG, Effect.PINNED);
      this.offset = offset;
    }

    @Override
    void emit(CodeWriter out) {
      out.pushFrameAddress(offset);
      out.define(this);
    }
  }

  int recordOffset() {
    return place.recordOffset();
  }

  boolean isLinked() {
    return Constant.isZero(state);
  }

  boolean isSurelyReserved() {
    return state instanceof Constant constant && constant.bits == DeferredLocks.RESERVED;
  }

  /** Whether the two are the same enters of the same objects, whatever their states. */
  boolean isOfSameLocks(@Nullable Hold other) {
    return other != null
        && other.object.equals(object)
        && other.recordOffset() == recordOffset()
        && other.place.site() == place.site()
        && (outer == null ? other.outer == null : outer.isOfSameLocks(other.outer));
  }

  /** This hold and those around it, once they are all linked. */
  Hold linked() {
    return new Hold(
        place, object, Constant.of(DeferredLocks.LINKED), outer == null ? null : outer.linked());
  }

  /** The holds as the header of a loop sees them: a back edge may have linked them. */
  Hold inLoop(Block header) {
    return isLinked()
        ? this
        : new Hold(
            place,
            object,
            header.addPhi(Kind.INT, state),
            outer == null ? null : outer.inLoop(header));
  }

  /** For a result of {@link #inLoop}; null stands for the same holds, linked. */
  void addBackEdge(@Nullable Hold atEdge) {
    if (!isLinked()) {
      ((Values.Phi) state)
          .addInput(atEdge == null ? Constant.of(DeferredLocks.LINKED) : atEdge.state);
      if (outer != null) {
        outer.addBackEdge(atEdge == null ? null : atEdge.outer);
      }
    }
  }

  Hold withObjects(UnaryOperator<Node> replacement) {
    return new Hold(
        place,
        replacement.apply(object),
        state,
        outer == null ? null : outer.withObjects(replacement));
  }

  /** Those of this hold and the enclosing ones that may lack a record, outermost first. */
  List<Hold> unlinked() {
    List<Hold> holds = new ArrayList<>();
    for (Hold hold = this; hold != null && !hold.isLinked(); hold = hold.outer) {
      holds.addFirst(hold);
    }
    return holds;
  }

  /** A node that links this one record if that is still to do. */
  Node newLinking(Node self) {
    Node locks = new Values.HostObject(place.locks());
    Node record = new Values.FrameAddress(recordOffset());
    Node site = Constant.of(place.site());
    return new Node(null, Node.Effect.ORDERED, state, locks, self, object, record, state, site) {
      @Override
      void emit(CodeWriter out) {
        Label done = new Label();
        Comparison.EQ.emitJump(out, inputs[0], Constant.of(DeferredLocks.LINKED), done);
        out.pushAll(inputs, 1);
        out.invoke(LINK);
        out.place(done);
      }
    };
  }
}
