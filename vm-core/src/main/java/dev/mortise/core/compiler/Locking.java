package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.LockLink;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.Word;
import org.jspecify.annotations.Nullable;

/**
 * Builds the instructions that lock and unlock. Each tries a reserved lock, then the strategy's
 * fast path, then its slow path. The tests between the three are in the generated code, where the
 * host profiles each site on its own and leaves out what the site never needs. A site whose locks
 * have nearly always been reserved gets only the first test.
 */
final class Locking {
  private final GraphBuilder builder;
  private final Parser frame;
  private final ObjectOperations objects;
  private final boolean usesReservedPaths;
  private final boolean speculates;
  private final Node self;
  private final Node locks;
  private final Node support;

  Locking(Compilation compilation, Parser frame) {
    this.frame = frame;
    builder = compilation.builder;
    objects = compilation.objects;
    usesReservedPaths = compilation.vm.locks().allowsReservedPaths();
    speculates = compilation.speculates();
    self = builder.self;
    locks = compilation.locks;
    support = compilation.support;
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
              Word.b(word),
              Word.immediate(word),
              (LockLink) requireNonNull(link));
      case Op.MONITOR_EXIT -> exit(builder.nonNull(a), frame.get(Word.b(word)));
      default -> checkUnlocked(a);
    }
    return null;
  }

  /** The top record as it will be once the caller's hold is linked, which need not be now. */
  private Node floor() {
    Hold hold = builder.path().hold;
    return hold != null && hold.isSurelyUnlinked()
        ? builder.add(new Hold.RecordAddress(hold.recordOffset()))
        : topRecord();
  }

  private void checkUnlocked(Node floor) {
    Hold hold = builder.path().hold;
    boolean backAtFloor =
        hold != null
            && hold.isSurelyUnlinked()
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

  /**
   * Tests for a reserved lock, and leaves any other to the interpreter. This is no barrier: while
   * the reservation stands, no other thread has held the lock, and it ends only at a poll.
   */
  private void enterReserved(Node object, int register) {
    Hold outer = builder.path().hold;
    if (outer != null && !outer.isSurelyUnlinked()) {
      builder.linkHold();
      outer = null;
    }
    builder.guardNonZero(
        tryReserved(object, frame.addressOf(register), Node.Effect.PINNED), ExitReason.SPECULATION);
    builder.path().hold = new Hold(locks, object, frame.offsetOf(register), builder.surely, outer);
  }

  private Node tryReserved(Node object, Node record, Node.Effect effect) {
    Node klassId = objects.klassId(object);
    return hasBlocks()
        ? builder.call(
            HostCalls.TRY_ENTER_BLOCK, Kind.INT, effect, support, self, object, klassId, record)
        : builder.call(
            HostCalls.TRY_ENTER_RESERVED, Kind.INT, effect, locks, self, object, klassId);
  }

  private void enter(Node object, int register, int lockSite, LockLink profile) {
    if (usesReservedPaths && speculates && profile.isNearlyAlwaysReserved()) {
      enterReserved(object, register);
      return;
    }
    builder.linkHold();
    if (lockSite != 0) {
      builder.call(HostCalls.SET_LOCK_SITE, null, Node.Effect.ORDERED, self, Constant.of(lockSite));
    }
    boolean block = hasBlocks();
    Node record = frame.addressOf(register);
    Node reserved =
        usesReservedPaths ? tryReserved(object, record, Node.Effect.BARRIER) : Constant.of(0);
    HostMember fastPath = block ? HostCalls.TRY_ENTER : HostCalls.TRY_ENTER_RECORD;
    Node entered = orElse(fastPath, reserved, locks, self, object, record);
    builder.addSafepoint(
        new SlowPath(
            HostCalls.ENTER, null, Node.Effect.BARRIER, entered, support, self, object, record));
    builder.path().hold = new Hold(locks, object, frame.offsetOf(register), reserved, null);
  }

  private void exit(Node object, Node floor) {
    Hold hold = builder.path().hold;
    boolean isNewest =
        hold != null && hold.object().equals(object) && frame.owns(hold.recordOffset());
    if (!isNewest) {
      builder.linkHold();
    }
    Node done = isNewest ? requireNonNull(hold).unlinked() : Constant.of(0);
    builder.path().hold = isNewest ? requireNonNull(hold).released() : null;
    if (isNewest && requireNonNull(hold).isSurelyUnlinked()) {
      return;
    }
    if (isNewest) {
      Node record = new Values.FrameAddress(requireNonNull(hold).recordOffset());
      done = orElse(HostCalls.TRY_EXIT_NEWEST, done, locks, self, object, record);
    } else {
      if (usesReservedPaths) {
        done = orElse(HostCalls.TRY_EXIT_RESERVED, done, locks, self, object, floor);
      }
      done = orElse(HostCalls.TRY_EXIT, done, locks, self, object, floor);
    }
    done = orElse(HostCalls.EXIT, done, locks, self, object, floor);
    if (hasBlocks() && !isNewest) {
      // A failed exit has changed nothing, so the interpreter can try again and throw.
      builder.guardNonZero(done, ExitReason.RARE);
      builder.path().repeatFrom = null;
    }
  }

  private Node orElse(HostMember member, Node... earlierAttemptAndInputs) {
    return builder.add(
        new SlowPath(member, Kind.INT, Node.Effect.BARRIER, earlierAttemptAndInputs));
  }
}
