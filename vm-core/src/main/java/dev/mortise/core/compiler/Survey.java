package dev.mortise.core.compiler;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A short, exact profile of a method whose loop locks, taken by code that is compiled for it.
 *
 * <p>The interpreter's profile of a library method mixes all its callers. One stray path through an
 * inlined method, such as a buffer that grows, then keeps every load inside the loop and every
 * value alive. A survey tells the paths that this loop takes, and the next code has only those.
 */
final class Survey {
  static final HostMember TICK = HostMember.method(Survey.class, "tick");

  /** What share of the survey an instruction must take part in for its probe to count. */
  private static final int TICKS_PER_SAMPLE = 32;

  private final Map<Position, Probe> probes = new ConcurrentHashMap<>();
  private final int enoughSamples;
  private int ticksLeft;

  /** Lasts for that many calls and back edges. */
  Survey(int ticks) {
    ticksLeft = ticks;
    enoughSamples = 1 + ticks / TICKS_PER_SAMPLE;
  }

  /** Called by generated code, and racy by design. False once the survey is over. */
  boolean tick() {
    int left = ticksLeft;
    ticksLeft = Math.max(0, left - 1);
    return left > 0;
  }

  boolean isOver() {
    return ticksLeft == 0;
  }

  Probe addProbe(Position at) {
    return probes.computeIfAbsent(at, _ -> new Probe(enoughSamples));
  }

  @Nullable Probe probe(Position at) {
    return probes.get(at);
  }
}
