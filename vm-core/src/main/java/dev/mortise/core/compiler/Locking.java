package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.Word;
import org.jspecify.annotations.Nullable;

/**
 * Builds the instructions that lock and unlock. Each tries a reserved lock, then the strategy's
 * fast path, then its slow path. The tests between the three are in the generated code, where the
 * host profiles each site on its own and leaves out what the site never needs.
 */
final class Locking {
  private final GraphBuilder builder;
  private final Parser frame;
  private final ObjectOperations objects;
  private final boolean usesReservedPaths;
  private final Node self;
  private final Node locks;
  private final Node support;

  Locking(Compilation compilation, Parser frame) {
    this.frame = frame;
    builder = compilation.builder;
    objects = compilation.objects;
    usesReservedPaths = compilation.vm.locks().allowsReservedPaths();
    self = builder.self;
    locks = compilation.locks;
    support = compilation.support;
  }

  @Nullable Node translate(long word) {
    if (Word.op(word) == Op.SAVE_FLOOR) {
      return frame.topRecordAtEntry != null ? frame.topRecordAtEntry : topRecord();
    }
    Node a = frame.get(Word.a(word));
    switch (Word.op(word)) {
      case Op.MONITOR_ENTER -> enter(builder.nonNull(a), Word.b(word), Word.immediate(word));
      case Op.MONITOR_EXIT -> exit(builder.nonNull(a), frame.get(Word.b(word)));
      default -> builder.guard(Comparison.EQ, topRecord(), a, ExitReason.RARE);
    }
    return null;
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

  private void enter(Node object, int register, int lockSite) {
    builder.linkHold();
    if (lockSite != 0) {
      builder.call(HostCalls.SET_LOCK_SITE, null, Node.Effect.ORDERED, self, Constant.of(lockSite));
    }
    boolean block = hasBlocks();
    Node record = frame.addressOf(register);
    Node reserved = Constant.of(0);
    if (usesReservedPaths) {
      Node klassId = objects.klassId(object);
      reserved =
          block
              ? attempt(HostCalls.TRY_ENTER_BLOCK, support, self, object, klassId, record)
              : attempt(HostCalls.TRY_ENTER_RESERVED, locks, self, object, klassId);
    }
    HostMember fastPath = block ? HostCalls.TRY_ENTER : HostCalls.TRY_ENTER_RECORD;
    Node entered = orElse(fastPath, reserved, locks, self, object, record);
    builder.addSafepoint(
        new SlowPath(
            HostCalls.ENTER, null, Node.Effect.BARRIER, entered, support, self, object, record));
    builder.path().hold = new Hold(locks, object, frame.offsetOf(register), reserved);
  }

  private void exit(Node object, Node floor) {
    Hold hold = builder.path().hold;
    boolean isNewest =
        hold != null && hold.object().equals(object) && frame.owns(hold.recordOffset());
    if (!isNewest) {
      builder.linkHold();
    }
    Node done = isNewest ? requireNonNull(hold).unlinked() : Constant.of(0);
    builder.path().hold = null;
    if (usesReservedPaths) {
      done = orElse(HostCalls.TRY_EXIT_RESERVED, done, locks, self, object, floor);
    }
    done = orElse(HostCalls.TRY_EXIT, done, locks, self, object, floor);
    done = orElse(HostCalls.EXIT, done, locks, self, object, floor);
    if (hasBlocks() && !isNewest) {
      // A failed exit has changed nothing, so the interpreter can try again and throw.
      builder.guardNonZero(done, ExitReason.RARE);
      builder.path().repeatFrom = null;
    }
  }

  private Node attempt(HostMember member, Node... inputs) {
    return builder.call(member, Kind.INT, Node.Effect.BARRIER, inputs);
  }

  private Node orElse(HostMember member, Node... earlierAttemptAndInputs) {
    return builder.add(
        new SlowPath(member, Kind.INT, Node.Effect.BARRIER, earlierAttemptAndInputs));
  }
}
