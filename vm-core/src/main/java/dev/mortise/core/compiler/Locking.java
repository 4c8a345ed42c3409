package dev.mortise.core.compiler;

import static dev.mortise.sync.locks.DeferredLocks.LINKED;
import static dev.mortise.sync.locks.DeferredLocks.RESERVED;
import static dev.mortise.sync.locks.DeferredLocks.TAKEN;
import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.LockLink;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.Word;
import dev.mortise.sync.locks.DeferredLocks;
import dev.mortise.sync.locks.Locks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the instructions that lock and unlock. An enter tries a reserved lock, then the strategy's
 * fast path without a record, then the same with one, and then its slow path. The tests between
 * them are in the generated code, where the host profiles each site on its own and leaves out what
 * the site never needs. A site whose locks have nearly always been reserved gets only the first,
 * and one that a survey found nearly always to succeed at the second gets only that.
 */
final class Locking {
  private static final HostMember RESERVATION = deferred("reservation");
  private static final HostMember TRY_RESERVED = deferred("tryEnterReserved");
  private static final HostMember TRY_TAKEN = deferred("tryEnterTaken");
  private static final HostMember TRY_TALLY = deferred("tryEnterTally");
  private static final HostMember TRY_LINKED = deferred("tryEnterLinked");
  private static final HostMember ENTER = deferred("enter");
  private static final HostMember TRY_EXIT_HOLD = deferred("tryExit");
  private static final HostMember EXIT_HOLD = deferred("exit");
  private static final HostMember TRY_EXIT = HostMember.method(Locks.class, "tryExit");
  private static final HostMember EXIT = HostMember.method(Locks.class, "exit");
  private static final HostMember TRY_NOTIFY = deferred("tryNotify");
  private static final HostMember NOTIFY = deferred("notifyHeld");
  private static final HostMember OR_SAME = HostMember.method(Locking.class, "orSame");

  private final GraphBuilder builder;
  private final Parser frame;
  private final ObjectOperations objects;
  private final DeferredLocks deferredLocks;
  private final Surveying surveying;
  private final boolean speculates;
  private final Node self;
  private final Node locks;
  private final Node deferred;

  Locking(Compilation compilation, Parser frame) {
    this.frame = frame;
    builder = compilation.builder;
    objects = compilation.objects;
    deferredLocks = compilation.deferredLocks;
    surveying = compilation.surveying;
    speculates = compilation.speculates();
    self = builder.self;
    locks = compilation.locks;
    deferred = compilation.deferred;
  }

  private static HostMember deferred(String name) {
    return HostMember.method(DeferredLocks.class, name);
  }

  @Nullable Node translate(long word, @Nullable Link link) {
    if (Word.op(word) == Op.SAVE_FLOOR) {
      return frame.topRecordAtEntry != null ? frame.topRecordAtEntry : floor();
    }
    Node a = frame.get(Word.a(word));
    switch (Word.op(word)) {
      case Op.MONITOR_ENTER ->
          enter(
              builder.nonNull(a),
              new Hold.Place(deferredLocks, frame.offsetOf(Word.b(word)), Word.immediate(word)),
              (LockLink) requireNonNull(link));
      case Op.MONITOR_EXIT -> exit(builder.nonNull(a), frame.get(Word.b(word)));
      default -> checkUnlocked(a);
    }
    return null;
  }

  /** The top record as it will be once the caller's hold is linked, which need not be now. */
  private Node floor() {
    Hold hold = builder.path().hold;
    return hold != null ? builder.add(new Hold.RecordAddress(hold.recordOffset())) : topRecord();
  }

  private void checkUnlocked(Node floor) {
    Hold hold = builder.path().hold;
    boolean backAtFloor =
        hold != null
            && floor instanceof Hold.RecordAddress record
            && record.offset == hold.recordOffset();
    if (!backAtFloor) {
      builder.guard(Comparison.EQ, topRecord(), floor, ExitReason.RARE);
    }
  }

  private Node topRecord() {
    builder.linkHold();
    return builder.call(HostCalls.TOP_RECORD, Kind.LONG, Node.Effect.PINNED, self);
  }

  /** Whether the method locks other than by being synchronized. */
  private boolean hasBlocks() {
    long[] words = frame.code.words;
    for (int pc = 0; pc < words.length; pc += Operands.length(words[pc])) {
      if (Word.op(words[pc]) == Op.CHECK_UNLOCKED) {
        return true;
      }
    }
    return false;
  }

  private void enter(Node object, Hold.Place place, LockLink profile) {
    Node record = new Values.FrameAddress(place.recordOffset());
    builder.graph.locksInLoop |= frame.isInLoop();
    Hold outer = builder.path().hold;
    if (outer != null ? outer.recordOffset() >= place.recordOffset() : hasBlocks()) {
      // If locking is not structured, the record may still be in use. The interpreter spills.
      builder.guard(Comparison.LT, topRecord(), record, ExitReason.RARE);
    }
    if (!deferredLocks.mayDefer()) {
      enterLinked(object, place, Constant.of(LINKED));
      return;
    }

    Node state = tryDeferred(object, record, profile);
    Node done = deferredLocks.tallies() ? tally(object, place, state) : state;
    Path quick = builder.branch(Comparison.NE, done, Constant.of(0));
    if (quick != null) {
      quick.hold = new Hold(place, object, state, quick.hold);
    }
    if (builder.isReachable()) {
      enterLinked(object, place, deferredLocks.tallies() ? state : Constant.of(LINKED));
      if (quick != null) {
        builder.merge(List.of(quick, builder.suspend()));
      }
    } else {
      builder.resume(quick);
    }
  }

  /** Yields the state of the new hold. */
  private Node tryDeferred(Node object, Node record, LockLink profile) {
    Probe finding = frame.finding();
    if (finding != null && finding.isUsually(TAKEN, LockLink.RARITY)) {
      Node taken =
          builder.call(TRY_TAKEN, Kind.INT, Node.Effect.BARRIER, deferred, self, object, record);
      builder.expect(Comparison.NE, taken, Constant.of(0), finding);
      return Constant.of(TAKEN);
    }
    Node klassId = objects.klassId(object);
    Node reservation =
        builder.call(RESERVATION, Kind.LONG, Node.Effect.SETTLED, deferred, self, klassId);
    Node reserved =
        builder.call(
            TRY_RESERVED,
            Kind.INT,
            Node.Effect.PINNED,
            deferred,
            self,
            object,
            klassId,
            reservation);
    boolean usual = finding != null && finding.isUsually(RESERVED, LockLink.RARITY);
    if (usual || (speculates && profile.isNearlyAlwaysReserved())) {
      surveying.note(reserved);
      // No barrier: while the reservation stands, no other thread has held the lock.
      builder.expect(Comparison.NE, reserved, Constant.of(0), finding);
      return Constant.of(RESERVED);
    }
    Node state = orElse(TRY_TAKEN, reserved, deferred, self, object, record);
    surveying.note(state);
    return state;
  }

  private Node tally(Node object, Hold.Place place, Node state) {
    Node heldAround = Constant.of(0);
    Hold outer = builder.path().hold;
    for (Hold each : outer == null ? List.<Hold>of() : outer.unlinked()) {
      heldAround =
          builder.call(OR_SAME, Kind.INT, Node.Effect.PURE, heldAround, object, each.object());
    }
    return builder.call(
        TRY_TALLY,
        Kind.INT,
        Node.Effect.ORDERED,
        deferred,
        self,
        object,
        objects.klassId(object),
        Constant.of(place.site()),
        state,
        heldAround);
  }

  /** Called by generated code. */
  static boolean orSame(boolean already, long object, long other) {
    return already || object == other;
  }

  private void enterLinked(Node object, Hold.Place place, Node state) {
    builder.linkHold();
    if (place.site() != 0) {
      builder.call(
          HostCalls.SET_LOCK_SITE, null, Node.Effect.ORDERED, self, Constant.of(place.site()));
    }
    Node record = new Values.FrameAddress(place.recordOffset());
    boolean isHeld = state instanceof Constant && !Constant.isZero(state);
    Node.Effect effect = isHeld ? Node.Effect.ORDERED : Node.Effect.BARRIER;
    Node entered =
        builder.call(TRY_LINKED, Kind.INT, effect, deferred, self, object, record, state);
    if (!isHeld) {
      builder.addSafepoint(
          new SlowPath(ENTER, null, Node.Effect.BARRIER, entered, deferred, self, object, record));
    }
    builder.path().hold = new Hold(place, object, Constant.of(LINKED), builder.path().hold);
  }

  private void exit(Node object, Node floor) {
    Hold hold = builder.path().hold;
    if (hold == null || !hold.object().equals(object) || !frame.owns(hold.recordOffset())) {
      exitBySearch(object, floor);
      return;
    }
    builder.path().hold = hold.outer();
    if (!hold.isSurelyReserved()) {
      Node record = new Values.FrameAddress(hold.recordOffset());
      Node state = hold.state();
      Node done =
          builder.call(
              TRY_EXIT_HOLD, Kind.INT, Node.Effect.BARRIER, deferred, self, object, record, state);
      builder.add(
          new SlowPath(
              EXIT_HOLD, null, Node.Effect.BARRIER, done, deferred, self, object, record, state));
    }
  }

  private void exitBySearch(Node object, Node floor) {
    builder.linkHold();
    builder.path().hold = null;
    Node done = builder.call(TRY_EXIT, Kind.INT, Node.Effect.BARRIER, locks, self, object, floor);
    done = orElse(EXIT, done, locks, self, object, floor);
    if (hasBlocks()) {
      // A failed exit has changed nothing, so the interpreter can try again and throw.
      builder.guardNonZero(done, ExitReason.RARE);
    }
  }

  /** Builds a notification by the lock's known holder; false if it is left to the native method. */
  boolean notify(Node object, boolean all) {
    Hold hold = builder.path().hold;
    if (hold == null || !hold.object().equals(object) || deferredLocks.isHeard()) {
      return false;
    }
    Node done = builder.call(TRY_NOTIFY, Kind.INT, Node.Effect.PINNED, deferred, object);
    Path nobodyWaits = requireNonNull(builder.branch(Comparison.NE, done, Constant.of(0)));
    Node wakesAll = Constant.of(all ? 1 : 0);
    builder.addSafepoint(
        new SlowPath(NOTIFY, null, Node.Effect.BARRIER, done, deferred, self, object, wakesAll));
    builder.merge(List.of(nobodyWaits, builder.suspend()));
    return true;
  }

  private Node orElse(HostMember member, Node... earlierAttemptAndInputs) {
    return builder.add(
        new SlowPath(member, Kind.INT, Node.Effect.BARRIER, earlierAttemptAndInputs));
  }
}
