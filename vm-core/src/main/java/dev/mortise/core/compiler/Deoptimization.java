package dev.mortise.core.compiler;

import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way from compiled code into the interpreter: the frames to rebuild, and from what. */
final class Deoptimization {
  /** A slot of the frame gets the handle's object, or else value {@code source}, or else bits. */
  private record Move(int slot, @Nullable Handle object, int source, long bits) {}

  final ExitReason reason;
  final Position position;

  private final Move[] moves;
  private final int[] spilledSlots;
  private final int passed;

  /** The exit code passes all the values but the last ones, which are in {@code spilledSlots}. */
  Deoptimization(
      FrameState state,
      ExitReason reason,
      List<Node> values,
      int[] spilledSlots,
      Constants constants) {
    this.reason = reason;
    this.spilledSlots = spilledSlots;
    position = state.position;
    passed = values.size() - spilledSlots.length;
    List<Move> all = new ArrayList<>();
    for (FrameState frame = state; frame != null; frame = frame.caller) {
      int base = frame.position.frameOffset() / Frame.SLOT_BYTES;
      for (int i = 0; i < frame.registers.length; i++) {
        int slot = base + frame.registers[i];
        if (frame.values[i] instanceof Constant constant) {
          Handle object = constant.object == null ? null : constants.lasting(constant.object);
          all.add(new Move(slot, object, -1, constant.bits));
        } else {
          all.add(new Move(slot, null, values.indexOf(frame.values[i]), 0));
        }
      }
      Position caller = frame.position.caller();
      if (caller != null) {
        all.add(new Move(base, null, -1, caller.code().siteAcross(caller.pc())));
      }
    }
    moves = all.toArray(new Move[0]);
  }

  void rebuildFrames(long fp, long row) {
    for (int i = 0; i < spilledSlots.length; i++) {
      Frame.set(row, passed + i, Frame.get(fp, spilledSlots[i]));
    }
    for (Move move : moves) {
      long bits = move.source() < 0 ? move.bits() : Frame.get(row, move.source());
      Frame.set(fp, move.slot(), move.object() == null ? bits : move.object().oop());
    }
  }

  /**
   * Interprets the rebuilt frames, innermost first. If the code took over a running loop, the
   * outermost frame goes back to the interpreter that is waiting for it, so that the host's stack
   * does not grow however often a loop changes tiers.
   */
  long resume(
      Support support, JavaThread self, long fp, @Nullable GuestThrow thrown, boolean handsBack) {
    GuestThrow inFlight =
        thrown == null && reason == ExitReason.UNWINDING ? GuestThrow.pending() : thrown;
    int pc = position.pc();
    Position at = position;
    while (true) {
      RegisterCode code = at.code();
      long frame = fp + at.frameOffset();
      Position caller = at.caller();
      if (inFlight != null) {
        self.anchor(frame + code.frameBytes, code.siteAcross(at.pc()));
        pc = support.slowPaths().findHandler(self, code, at.pc(), inFlight);
        inFlight = pc < 0 ? GuestThrow.pending() : null;
      }
      // The next back edge looks for compiled code.
      code.loopBudget = 0;
      if (caller == null) {
        if (inFlight != null) {
          throw inFlight;
        }
        return handsBack ? self.handBack(pc) : support.interpreter().run(self, code, frame, pc);
      }
      if (inFlight == null) {
        try {
          long result = support.interpreter().run(self, code, frame, pc);
          long call = caller.code().word(caller.pc());
          Frame.set(fp + caller.frameOffset(), Word.a(call), result);
          pc = caller.pc() + Operands.length(call);
        } catch (GuestThrow failure) {
          inFlight = failure;
        }
      }
      at = caller;
    }
  }
}
