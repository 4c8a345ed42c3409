package dev.mortise.core.compiler;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/**
 * A lock that compiled code has taken. If the lock was reserved for the thread, its record is not
 * linked until somebody could look: most short critical sections end before that.
 *
 * @param recordOffset the place of its record in the compiled frame
 * @param unlinked an int that is not 0 while the lock is held without a record
 */
record Hold(Node locks, Node object, int recordOffset, Node unlinked) {
  boolean isLinked() {
    return Constant.isZero(unlinked);
  }

  boolean isOfSameLock(@Nullable Hold other) {
    return other != null && other.object.equals(object) && other.recordOffset == recordOffset;
  }

  Hold with(Node newUnlinked) {
    return new Hold(locks, object, recordOffset, newUnlinked);
  }

  /** A node that links the record if that is still to do. */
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
