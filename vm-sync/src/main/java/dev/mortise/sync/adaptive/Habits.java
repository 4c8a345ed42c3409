package dev.mortise.sync.adaptive;

import dev.mortise.heap.oop.Oop;
import java.util.concurrent.atomic.AtomicBoolean;

/** What one thread has learned. It belongs to that thread; others write it only in a handshake. */
final class Habits {
  private static final int FIRST_PROBATION = 1 << 10;
  private static final int LONGEST_PROBATION = 1 << 22;
  private static final int COLLISIONS_TO_INFLATE = 4;
  private static final int EXITS_PER_DEFLATION =
      1021; // a prime, so as not to fall in step with a loop

  /** The token that this thread had before its present one. */
  int formerToken;

  /** A token that is out of use, and that {@link Tokens} will not issue while it is named here. */
  int voidToken;

  /** How many more acquisitions at full streak this thread makes before it takes a bias again. */
  private int probation;

  /** Set, by any thread, from its request for a handshake with this one until that is over. */
  final AtomicBoolean handshakeRequested = new AtomicBoolean();

  private int nextProbation = FIRST_PROBATION;
  private long lastCollision;
  private int collisions;
  private int exitsUntilDeflation = EXITS_PER_DEFLATION;

  /** Each lost bias makes the next one harder to earn, so revocations stay a tiny share of time. */
  void lostBias(int token) {
    formerToken = token;
    probation = nextProbation;
    nextProbation = Math.min(LONGEST_PROBATION, 8 * nextProbation);
  }

  /** Counts an acquisition at full streak. */
  boolean mayTakeBias() {
    if (probation == 0) {
      return true;
    }
    probation--;
    return false;
  }

  /** Counts an exit from a monitor. Once true, it stays so until {@link #postponeDeflation}. */
  boolean isDeflationDue() {
    return --exitsUntilDeflation < 0;
  }

  void postponeDeflation() {
    exitsUntilDeflation = EXITS_PER_DEFLATION;
  }

  /** Notes a collision, and tells whether the last few were all on this object (or its address). */
  boolean collidesOften(@Oop long obj) {
    collisions = obj == lastCollision ? Math.min(collisions + 1, COLLISIONS_TO_INFLATE) : 1;
    lastCollision = obj;
    return collisions == COLLISIONS_TO_INFLATE;
  }
}
