package dev.mortise.core.explore;

import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.ParkEvent;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A guest thread under the scheduler. Only the thread whose turn it is touches these fields. */
final class Strand {
  static final long NEVER = Long.MAX_VALUE;

  /**
   * Why a thread cannot go on.
   *
   * @param isOver asked by whichever thread decides, so it must not reach a safepoint
   * @param isHeldUp whether it waits for something that another thread owns
   */
  record Obstacle(BooleanSupplier isOver, BooleanSupplier isHeldUp, Supplier<String> description) {}

  final int number;
  final String name;
  final boolean daemon;
  final JavaThread thread;
  final ParkEvent turn;
  final Map<Klass, Integer> hashesMade = new HashMap<>();

  int decisions;
  @Nullable Obstacle obstacle;
  long deadline = NEVER;
  boolean sleeping;
  boolean permit;

  /** The object that it has released in {@code wait}, and whether it is still in the wait set. */
  @Nullable Handle released;

  boolean inWaitSet;

  Strand(int number, String name, boolean daemon, JavaThread thread, ParkEvent turn) {
    this.number = number;
    this.name = name;
    this.daemon = daemon;
    this.thread = thread;
    this.turn = turn;
  }

  boolean canRun() {
    return obstacle == null || obstacle.isOver.getAsBoolean();
  }
}
