package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.Word;
import org.jspecify.annotations.Nullable;

/**
 * Builds the instructions that lock and unlock. Each tries a reserved lock, then the strategy's fast
 * path, then its slow path. The tests between the three are in the generated code, where the host
 * profiles each site on its own and leaves out what the site never needs.
 */
final class Locking {
  private static final int NONE = -1;

  private final GraphBuilder builder;
  private final Parser frame;
  private final Node self;
  private final Node locks;
  private final Node support;

  Locking(Compilation compilation, Parser frame) {
    this.frame = frame;
    builder = compilation.builder;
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
      case Op.MONITOR_ENTER ->
          enter(builder.nonNull(a), frame.addressOf(Word.b(word)), Word.immediate(word));
      case Op.MONITOR_EXIT -> exit(builder.nonNull(a), frame.get(Word.b(word)));
      default -> builder.guard(Comparison.EQ, topRecord(), a, ExitReason.RARE);
    }
    return null;
  }

  private Node topRecord() {
    return builder.call(HostCalls.TOP_RECORD, Kind.LONG, Node.Effect.PINNED, self);
  }

  /** The register of the record of a synchronized method that takes no other lock. */
  private int onlyRecord() {
    long[] words = frame.code.words;
    int record = NONE;
    for (int pc = 0; pc < words.length; pc += Operands.length(words[pc])) {
      if (Word.op(words[pc]) == Op.CHECK_UNLOCKED) {
        return NONE;
      }
      record = Word.op(words[pc]) == Op.MONITOR_ENTER ? Word.b(words[pc]) : record;
    }
    return record;
  }

  private void enter(Node object, Node record, int lockSite) {
    if (lockSite != 0) {
      builder.call(HostCalls.SET_LOCK_SITE, null, Node.Effect.ORDERED, self, Constant.of(lockSite));
    }
    boolean block = onlyRecord() == NONE;
    Node reserved =
        block
            ? attempt(HostCalls.TRY_ENTER_BLOCK, support, self, object, record)
            : attempt(HostCalls.TRY_ENTER_RESERVED, locks, self, object, record);
    HostMember fastPath = block ? HostCalls.TRY_ENTER : HostCalls.TRY_ENTER_RECORD;
    Node entered = orElse(fastPath, reserved, locks, self, object, record);
    builder.addSafepoint(
        new SlowPath(HostCalls.ENTER, null, Node.Effect.BARRIER, entered, support, self, object, record));
  }

  private void exit(Node object, Node floor) {
    int record = onlyRecord();
    Node reserved =
        record == NONE
            ? attempt(HostCalls.TRY_EXIT_BLOCK, support, self, object, floor)
            : attempt(HostCalls.TRY_EXIT_METHOD, support, self, object, frame.addressOf(record), floor);
    Node fast = orElse(HostCalls.TRY_EXIT, reserved, locks, self, object, floor);
    Node exited = orElse(HostCalls.EXIT, fast, locks, self, object, floor);
    if (record == NONE) {
      // A failed exit has changed nothing, so the interpreter can try again and throw.
      builder.guardNonZero(exited, ExitReason.RARE);
      builder.path().repeatFrom = null;
    }
  }

  private Node attempt(HostMember member, Node... inputs) {
    return builder.call(member, Kind.INT, Node.Effect.BARRIER, inputs);
  }

  private Node orElse(HostMember member, Node... earlierAttemptAndInputs) {
    return builder.add(new SlowPath(member, Kind.INT, Node.Effect.BARRIER, earlierAttemptAndInputs));
  }
}
