package dev.mortise.core.compiler;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Writes the code that leaves for the interpreter. A stub only lays the live values in a row above
 * the frame; the {@link Deoptimization} with its number knows the registers that they belong in.
 */
final class ExitStubs {
  /** The row must fit into the slack above the stack's limit. */
  private static final int MAX_VALUES = JavaThread.STACK_SLACK_BYTES / Frame.SLOT_BYTES / 2;

  private static final class Stub {
    final FrameState state;
    final ExitReason reason;
    final @Nullable Probe reliesOn;
    final List<Node> inSlots;
    final Label label = new Label();
    @Nullable Label handler;

    Stub(FrameState state, ExitReason reason, @Nullable Probe reliesOn, List<Node> inSlots) {
      this.reliesOn = reliesOn;
      this.state = state;
      this.reason = reason;
      this.inSlots = inSlots;
    }
  }

  private final CodeWriter out;
  private final List<Stub> stubs = new ArrayList<>();

  ExitStubs(CodeWriter out) {
    this.out = out;
  }

  Label to(FrameState state, ExitReason reason, @Nullable Probe reliesOn) {
    return stubFor(state, reason, reliesOn).label;
  }

  /** A handler of {@link GuestThrow} that leaves. */
  Label catching(FrameState state, ExitReason reason) {
    Stub stub = stubFor(state, reason, null);
    if (stub.handler == null) {
      stub.handler = new Label();
    }
    return stub.handler;
  }

  private Stub stubFor(FrameState state, ExitReason reason, @Nullable Probe reliesOn) {
    List<Node> inSlots = new ArrayList<>();
    for (Node value : state.variables()) {
      if (out.spills.isInSlot(value)) {
        inSlots.add(value);
      }
    }
    for (Stub stub : stubs.reversed()) {
      if (stub.state.equals(state)
          && stub.reason == reason
          && Objects.equals(stub.reliesOn, reliesOn)
          && stub.inSlots.equals(inSlots)) {
        return stub;
      }
    }
    stubs.add(new Stub(state, reason, reliesOn, inSlots));
    return stubs.getLast();
  }

  void emitAll(Constants constants) {
    for (Stub stub : stubs) {
      List<Node> row = new ArrayList<>(stub.state.variables());
      row.removeAll(stub.inSlots);
      if (row.size() + stub.inSlots.size() > MAX_VALUES) {
        throw new Refusal("too many live values");
      }
      int[] slots = new int[stub.inSlots.size()];
      for (int i = 0; i < slots.length; i++) {
        slots[i] = out.spills.offsetOf(stub.inSlots.get(i)) / Frame.SLOT_BYTES;
      }
      List<Node> values = new ArrayList<>(row);
      values.addAll(stub.inSlots);
      emit(
          stub,
          row,
          out.shape.addExit(
              new Deoptimization(
                  stub.state, stub.reason, stub.reliesOn, values, slots, constants)));
    }
  }

  private void emit(Stub stub, List<Node> row, int number) {
    boolean passesException = stub.handler != null && stub.reason == ExitReason.UNWINDING;
    if (stub.handler != null) {
      out.placeHandler(stub.handler);
    }
    if (!passesException) {
      if (stub.handler != null) {
        out.code.visitInsn(Opcodes.POP);
      }
      out.place(stub.label);
      out.code.visitInsn(Opcodes.ACONST_NULL);
    }
    out.pushSite(number);
    if (!row.isEmpty()) {
      out.writeRow(out.shape.extent, row, out::pushLocalBits);
    }
    out.invoke(HostCalls.LEAVE);
    out.code.visitInsn(Opcodes.LRETURN);
  }
}
