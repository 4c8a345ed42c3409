package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import org.jspecify.annotations.Nullable;

/** One compilation's part in a {@link Survey}: it takes it, or follows it, or there is none. */
final class Surveying {
  /** Code that has proved wrong this often goes back to the interpreter's profile. */
  private static final int MAX_GENERATIONS = 4;

  private final GraphBuilder builder;
  private final @Nullable Survey running;
  private final @Nullable Survey finished;

  Surveying(Compilation compilation) {
    builder = compilation.builder;
    Survey survey = compilation.history.survey;
    boolean applies = survey != null && compilation.history.generation < MAX_GENERATIONS;
    boolean isOver = survey != null && survey.isOver();
    running = applies && !isOver ? survey : null;
    finished = applies && isOver ? survey : null;
  }

  boolean isTaking() {
    return running != null;
  }

  /** Counts a call or a back edge, and leaves the code if the survey is over. */
  void tick() {
    if (running != null) {
      Node survey = new Values.HostObject(running);
      builder.guardNonZero(
          builder.call(Survey.TICK, Kind.INT, Node.Effect.PINNED, survey), ExitReason.SURVEYED);
    }
  }

  /** Records an int at the current instruction. */
  void note(Node value) {
    if (running != null && builder.isReachable()) {
      Node probe = new Values.HostObject(running.addProbe(builder.origin.position()));
      builder.call(Probe.NOTE, null, Node.Effect.ORDERED, probe, value);
    }
  }

  /** What the finished survey found at an instruction. */
  @Nullable Probe finding(Position at) {
    return finished == null ? null : finished.probe(at);
  }
}
