package dev.mortise.core.compiler;

import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.locks.Locks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way from compiled code into the interpreter: the frames to rebuild, and from what. */
final class Deoptimization {
  /** A slot of the frame gets the handle's object, or else value {@code source}, or else bits. */
  private record Move(int slot, @Nullable Handle object, int source, long bits) {
    long value(long row) {
      return object != null ? object.oop() : source < 0 ? bits : Frame.get(row, source);
    }
  }

  /** A {@link Hold} that may still lack its record. */
  private record Linking(int recordOffset, Move object, Move unlinked) {}

  final ExitReason reason;
  final Position position;

  private final Move[] moves;
  private final int[] spilledSlots;
  private final int passed;
  private final @Nullable Linking linking;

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
        all.add(move(base + frame.registers[i], frame.values[i], values, constants));
      }
      Position caller = frame.position.caller();
      if (caller != null) {
        all.add(new Move(base, null, -1, caller.code().siteAcross(caller.pc())));
      }
    }
    moves = all.toArray(new Move[0]);
    Hold hold = state.hold;
    linking =
        hold == null
            ? null
            : new Linking(
                hold.recordOffset(),
                move(0, hold.object(), values, constants),
                move(0, hold.unlinked(), values, constants));
  }

  private static Move move(int slot, Node value, List<Node> values, Constants constants) {
    if (value instanceof Constant constant) {
      Handle object = constant.object == null ? null : constants.lasting(constant.object);
      return new Move(slot, object, -1, constant.bits);
    }
    return new Move(slot, null, values.indexOf(value), 0);
  }

  void rebuildFrames(Locks locks, JavaThread self, long fp, long row) {
    for (int i = 0; i < spilledSlots.length; i++) {
      Frame.set(row, passed + i, Frame.get(fp, spilledSlots[i]));
    }
    for (Move move : moves) {
      Frame.set(fp, move.slot(), move.value(row));
    }
    if (linking != null && linking.unlinked().value(row) != 0) {
      locks.link(self, linking.object().value(row), fp + linking.recordOffset());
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
