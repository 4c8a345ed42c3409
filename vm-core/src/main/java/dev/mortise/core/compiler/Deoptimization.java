package dev.mortise.core.compiler;

import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.locks.DeferredLocks;
import dev.mortise.sync.locks.Locks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One way from compiled code into the interpreter: the frames to rebuild, and from what. */
final class Deoptimization {
  /** A value: the handle's object, or else what is at an index of the row, or else the bits. */
  record Source(@Nullable Handle object, int index, long bits) {
    long value(long row) {
      return object != null ? object.oop() : index < 0 ? bits : Frame.get(row, index);
    }
  }

  private record Move(int slot, Source source) {}

  /** A {@link Hold} that may still lack its record. */
  private record Linking(Hold.Place place, Source object, Source state) {}

  final ExitReason reason;
  final @Nullable Probe reliesOn;
  final Position position;

  private final List<Move> moves = new ArrayList<>();
  private final int[] spilledSlots;
  private final int passed;
  private final List<Linking> linkings = new ArrayList<>(0);
  private final @Nullable Rematerialization objects;

  /** The exit code writes the row but for its last values, which are in {@code spilledSlots}. */
  Deoptimization(
      FrameState state,
      ExitReason reason,
      @Nullable Probe reliesOn,
      List<Node> row,
      int[] spilledSlots,
      Constants constants) {
    this.reason = reason;
    this.reliesOn = reliesOn;
    this.spilledSlots = spilledSlots;
    position = state.position;
    passed = row.size() - spilledSlots.length;
    Function<Node, Source> sources = value -> sourceOf(value, row, constants);
    for (FrameState frame = state; frame != null; frame = frame.caller) {
      int base = frame.position.frameOffset() / Frame.SLOT_BYTES;
      for (int i = 0; i < frame.registers.length; i++) {
        moves.add(new Move(base + frame.registers[i], sources.apply(frame.values[i])));
      }
      Position caller = frame.position.caller();
      if (caller != null) {
        moves.add(new Move(base, new Source(null, -1, caller.code().siteAcross(caller.pc()))));
      }
    }
    for (Hold hold : state.holds()) {
      linkings.add(
          new Linking(hold.place(), sources.apply(hold.object()), sources.apply(hold.state())));
    }
    objects = state.unallocated.isEmpty() ? null : new Rematerialization(state, sources);
  }

  /** An object that has not been allocated is in no row, and reads as null. */
  private static Source sourceOf(Node value, List<Node> row, Constants constants) {
    if (value instanceof Constant constant) {
      Handle object = constant.object == null ? null : constants.lasting(constant.object);
      return new Source(object, -1, constant.bits);
    }
    return new Source(null, row.indexOf(value), Oops.NULL);
  }

  /** Returns the exception that is then in flight, if any. */
  @Nullable GuestThrow rebuildFrames(
      Vm vm, JavaThread self, long fp, long row, @Nullable GuestThrow thrown) {
    for (int i = 0; i < spilledSlots.length; i++) {
      Frame.set(row, passed + i, Frame.get(fp, spilledSlots[i]));
    }
    for (Move move : moves) {
      Frame.set(fp, move.slot(), move.source().value(row));
    }
    for (Linking linking : linkings) {
      int state = (int) linking.state().value(row);
      if (state != DeferredLocks.LINKED) {
        Hold.Place place = linking.place();
        place
            .locks()
            .link(
                self, linking.object().value(row), fp + place.recordOffset(), state, place.site());
      }
    }
    boolean unwinding = reason == ExitReason.UNWINDING;
    if (objects != null) {
      RegisterCode code = position.code();
      self.anchor(
          fp + position.frameEnd(),
          unwinding ? code.siteAcross(position.pc()) : code.siteBefore(position.pc()));
      try {
        objects.run(vm.objects(), self, fp, row);
      } catch (GuestThrow heapIsFull) {
        // No handler of these frames can run without their objects.
        vm.locks().exitAllAbove(self, floorBelow(vm.locks(), self, fp));
        self.top = fp;
        vm.throwables().makePending(self, heapIsFull);
        throw GuestThrow.pending();
      }
    }
    return thrown == null && unwinding ? GuestThrow.pending() : thrown;
  }

  private static long floorBelow(Locks locks, JavaThread self, long fp) {
    long record = self.topRecord;
    while (record > fp) {
      record = locks.records().previous(record);
    }
    return record;
  }

  /**
   * Interprets the rebuilt frames, innermost first. If the code took over a running loop, the
   * outermost frame goes back to the interpreter that is waiting for it, so that the host's stack
   * does not grow however often a loop changes tiers.
   */
  long resume(
      Support support, JavaThread self, long fp, @Nullable GuestThrow thrown, boolean handsBack) {
    GuestThrow inFlight = thrown;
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
      if (caller == null) {
        if (inFlight != null) {
          throw inFlight;
        }
        if (!handsBack) {
          return support.interpreter().run(self, code, frame, pc);
        }
        // The next back edge looks for compiled code.
        code.cells.setLoopBudget(0);
        return self.handBack(pc);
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
