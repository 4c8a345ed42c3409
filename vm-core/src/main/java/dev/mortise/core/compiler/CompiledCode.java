package dev.mortise.core.compiler;

import dev.mortise.core.code.Failures;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.FrameShape;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.OopVisitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the VM knows of one compilation, and the shape of its frames.
 *
 * <p>A compiled frame covers the frames that the interpreter would have for the method and for what
 * is inlined at the current site. Lock records are where the interpreter would put them. All other
 * slots are free for references that are live at a safepoint.
 */
final class CompiledCode implements FrameShape {
  /** The site of the poll on entry. */
  static final int ENTRY_SITE = 0;

  private static final int NODES_PER_SLOT = 12;
  private static final long TRICKLE_NANOS = 2_000_000;
  private static final int RARE_EXITS_PER_REVIEW = 64;

  @SuppressWarnings("ArrayRecordComponent") // Sites are never compared.
  private record Site(Position position, int[] referenceSlots, int frameBytes) {}

  final Support support;
  final MethodHistory history;

  /** Where the code is entered: 0, or the head of a running loop. */
  final int start;

  final boolean entersLoop;
  final int shapeId;

  /** The most that the frame ever covers. */
  int extent;

  /** What every site must cover, so that no callee's frame overwrites a parked value. */
  int parkedBytes;

  int nodes;
  int bytecodeBytes;

  /** Whether only a {@link Region} of the method was compiled. */
  boolean isPartial;

  boolean takesSurvey;

  private final List<Site> sites = new ArrayList<>();
  private final List<Deoptimization> exits = new ArrayList<>();

  /** Exits that new code could avoid. Racy by design. */
  private int avoidableExits;

  private long firstAvoidableExit;
  private long regionExits;
  private int rareExits;

  /** For each method in this code, its {@link Failures#readyCount} as it was compiled. */
  private final Map<Failures, Integer> readyFailures = new HashMap<>();

  @SuppressWarnings("this-escape") // The table only stores the reference.
  CompiledCode(Support support, MethodHistory history, int start, boolean entersLoop) {
    this.support = support;
    this.history = history;
    this.start = start;
    this.entersLoop = entersLoop;
    shapeId = support.vm().shapes().add(this);
    sites.add(
        new Site(new Position(history.code, start, 0, null), new int[0], history.code.frameBytes));
  }

  int addSite(Position position, int[] referenceSlots) {
    int bytes = Math.max(position.frameEnd(), Math.max(parkedBytes, leastFrameBytes()));
    for (int slot : referenceSlots) {
      bytes = Math.max(bytes, (slot + 1) * Frame.SLOT_BYTES);
    }
    sites.add(new Site(position, referenceSlots, bytes));
    return sites.size() - 1;
  }

  /**
   * The host's frame grows with the code, and the guest's must keep in proportion, so that the
   * guest's stack always overflows first.
   */
  int leastFrameBytes() {
    return nodes / NODES_PER_SLOT * Frame.SLOT_BYTES;
  }

  int addExit(Deoptimization exit) {
    exits.add(exit);
    return exits.size() - 1;
  }

  long site(int number) {
    return Frame.site(shapeId, number);
  }

  void include(RegisterCode code) {
    readyFailures.putIfAbsent(code.failures, code.failures.readyCount());
  }

  private boolean lacksReadyFailures() {
    for (Map.Entry<Failures, Integer> known : readyFailures.entrySet()) {
      if (known.getKey().readyCount() != known.getValue()) {
        return true;
      }
    }
    return false;
  }

  private void count(Deoptimization exit) {
    switch (exit.reason) {
      case RARE -> {
        if (++rareExits % RARE_EXITS_PER_REVIEW == 0 && lacksReadyFailures()) {
          history.recompile(this, exit);
        }
      }
      case END_OF_REGION -> {
        if (++regionExits >= history.exitsBeforeNewRegion()) {
          regionExits = 0;
          history.tiers.profileAgain(this);
        }
      }
      case SURVEYED -> history.tiers.surveyed(this);
      case SPECULATION, HOISTED_CHECK, WIDENED_CHECK, UNWINDING -> {
        if (exit.reliesOn != null) {
          exit.reliesOn.missed();
        }
        history.hoistingFailed |= exit.reason == ExitReason.HOISTED_CHECK;
        history.wideningFailed |= exit.reason == ExitReason.WIDENED_CHECK;
        countAvoidable(exit);
      }
    }
  }

  /** New code is slow until the host has optimised it, which a trickle of exits never repays. */
  private void countAvoidable(Deoptimization exit) {
    int count = ++avoidableExits;
    if (count == 1) {
      firstAvoidableExit = System.nanoTime();
    }
    if (count >= history.exitsBeforeRecompiling()) {
      avoidableExits = 0;
      if (System.nanoTime() - firstAvoidableExit < count * TRICKLE_NANOS) {
        history.recompile(this, exit);
      }
    }
  }

  long leave(JavaThread self, long fp, int number, @Nullable GuestThrow thrown) {
    Deoptimization exit = exits.get(number);
    count(exit);
    GuestThrow inFlight = exit.rebuildFrames(support.vm(), self, fp, fp + extent, thrown);
    return exit.resume(support, self, fp, inFlight, entersLoop);
  }

  @Override
  public int frameBytes(int position) {
    return sites.get(position).frameBytes();
  }

  @Override
  public void visitOops(long fp, int position, OopVisitor visitor) {
    if (position == ENTRY_SITE) {
      history.code.visitOops(fp, Frame.position(history.code.siteBefore(start)), visitor);
    }
    for (int slot : sites.get(position).referenceSlots()) {
      Frame.visitOop(fp, slot, visitor);
    }
  }

  @Override
  public boolean visitActivations(long fp, int position, ActivationVisitor visitor) {
    for (Position at = sites.get(position).position(); at != null; at = at.caller()) {
      if (!visitor.visit(at.code().method, at.code().bci(at.pc()), fp + at.frameOffset())) {
        return false;
      }
    }
    return true;
  }
}
