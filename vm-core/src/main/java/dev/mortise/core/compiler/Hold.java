package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * A lock that compiled code has taken. If the lock was reserved for the thread, its record is not
 * linked until somebody could look: most short critical sections end before that.
 *
 * @param recordOffset the place of its record in the compiled frame
 * @param unlinked an int that is not 0 while the lock is held without a record
 * @param outer an enclosing hold that is linked when this one is, and not before
 */
record Hold(Node locks, Node object, int recordOffset, Node unlinked, @Nullable Hold outer) {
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

  boolean isLinked() {
    return Constant.isZero(unlinked);
  }

  boolean isSurelyUnlinked() {
    return unlinked instanceof Constant && !isLinked();
  }

  boolean isOfSameLock(@Nullable Hold other) {
    return other != null
        && other.object.equals(object)
        && other.recordOffset == recordOffset
        && (outer == null ? other.outer == null : outer.isOfSameLock(other.outer));
  }

  Hold with(Node newUnlinked) {
    return new Hold(locks, object, recordOffset, newUnlinked, outer);
  }

  Hold withObjects(UnaryOperator<Node> replacement) {
    return new Hold(
        locks,
        replacement.apply(object),
        recordOffset,
        unlinked,
        outer == null ? null : outer.withObjects(replacement));
  }

  /** What is left when this hold ends. */
  @Nullable Hold released() {
    return outer == null ? null : outer.with(unlinked);
  }

  /** This hold and those around it, in the order in which they are linked. */
  List<Hold> outermostFirst() {
    List<Hold> holds = new ArrayList<>();
    for (Hold hold = this; hold != null; hold = hold.released()) {
      holds.addFirst(hold);
    }
    return holds;
  }

  /** A node that links this one record if that is still to do. */
  Node newLinking(Node self) {
    Node record = new Values.FrameAddress(recordOffset);
    return new Node(null, Node.Effect.ORDERED, unlinked, locks, self, object, record) {
      @Override
      void emit(CodeWriter out) {
        Label done = new Label();
        Comparison.EQ.emitJump(out, inputs[0], Constant.of(0), done);
        out.pushAll(inputs, 1);
        out.invoke(HostCalls.LINK);
        out.place(done);
      }
    };
  }
}
