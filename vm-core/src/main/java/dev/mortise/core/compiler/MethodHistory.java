package dev.mortise.core.compiler;

import dev.mortise.core.code.RegisterCode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How warm a method is, and what has been compiled for it. The counters are racy by design. */
final class MethodHistory {
  /** The code for one way into the method. */
  static final class Entrance {
    volatile @Nullable CompiledEntry entry;

    /** Set while a request waits, and for good once one was refused. */
    volatile boolean requested;

    int backEdges;
  }

  private static final int MAX_SPECULATIVE_GENERATIONS = 10;
  private static final int MAX_DOUBLINGS = 16;

  final TieredCompilation tiers;
  final RegisterCode code;
  final Entrance call = new Entrance();

  /** The number of times that code for this method has proved wrong. */
  int generation;

  /** The number of times that a region of this method was given up for a fresh profile. */
  int regions;

  boolean hoistingFailed;
  boolean wideningFailed;

  volatile @Nullable Survey survey;

  /** Calls, and back edges at a lower weight. */
  long heat;

  private final Map<Integer, Entrance> loops = new ConcurrentHashMap<>(2);

  MethodHistory(TieredCompilation tiers, RegisterCode code) {
    this.tiers = tiers;
    this.code = code;
  }

  /** The calls that the interpreter has run. */
  static long calls(RegisterCode code) {
    return code.grantedCalls - code.cells.callBudget();
  }

  Entrance loop(int start) {
    Entrance known = loops.get(start);
    return known != null ? known : loops.computeIfAbsent(start, _ -> new Entrance());
  }

  Entrance entrance(int start, boolean entersLoop) {
    return entersLoop ? loop(start) : call;
  }

  boolean maySpeculate() {
    return generation < MAX_SPECULATIVE_GENERATIONS;
  }

  long exitsBeforeRecompiling() {
    return (1L + tiers.settings.threshold() / 8) << Math.min(generation, MAX_DOUBLINGS);
  }

  /** Even a good region is left now and then, so each is given four times as long as the last. */
  long exitsBeforeNewRegion() {
    return (64L * tiers.settings.threshold()) << (2 * Math.min(regions, MAX_DOUBLINGS));
  }

  /** The old code stays in use until the new is ready. */
  void recompile(CompiledCode outdated, Deoptimization cause) {
    Entrance entrance = entrance(outdated.start, outdated.entersLoop);
    CompiledEntry current = entrance.entry;
    if (current != null && current.code.equals(outdated) && !entrance.requested) {
      generation++;
      tiers.recompile(new Request(this, outdated.start, outdated.entersLoop), cause);
    }
  }
}
