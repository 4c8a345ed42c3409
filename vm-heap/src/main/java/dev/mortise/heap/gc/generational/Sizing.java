package dev.mortise.heap.gc.generational;

import dev.mortise.heap.gc.FullTracer;

/** Decides how large eden is and when the whole heap is collected. Both follow the live data. */
final class Sizing {
  private static final long FIRST_EDEN = 8 << 20;

  /** Beyond this, eden grows only in proportion to what the heap holds. */
  private static final long FREELY_GRANTED_EDEN = 64 << 20;

  private static final long LEAST_OLD_GROWTH = 32 << 20;
  private static final int LEAST_LOADER_GROWTH = 4096;
  private static final int QUIET_COLLECTIONS_BEFORE_SHRINKING = 16;

  private final long maxBytes;
  private final long initialBytes;
  private final long smallestEden;
  private final long largestEden;

  /** Held back until an allocation has failed, so that the guest can throw, catch and report. */
  private final long reserveBytes;

  private boolean reserveIsOpen;
  private long edenBytes;
  private long oldThreshold;
  private int loaderThreshold;
  private long liveBytes;
  private int quietCollections;
  private long lastPause;
  private long lastPauseEnd = System.nanoTime();

  Sizing(long maxBytes, long initialBytes) {
    this.maxBytes = maxBytes;
    this.initialBytes = initialBytes;
    largestEden = Generations.largestEden(maxBytes);
    smallestEden = Math.min(Math.max(FIRST_EDEN, initialBytes / 4), largestEden);
    edenBytes = smallestEden;
    reserveBytes = maxBytes / 64;
    setThresholds(0, 0);
  }

  /** The size that eden has if the heap has room for it. */
  long edenBytes() {
    return edenBytes;
  }

  /** How far the old space may fill before the whole heap is collected. */
  long oldThreshold() {
    return oldThreshold;
  }

  /** Such an object would cost too much to copy, so it starts in the old space. */
  boolean isLarge(long bytes) {
    return bytes > edenBytes / 4;
  }

  /** How much more may be allocated. */
  long room(long usedBytes) {
    return Math.max(0, maxBytes - (reserveIsOpen ? 0 : reserveBytes) - usedBytes);
  }

  /**
   * Whether a heap that has just been collected in full is too tight to go on without thrashing.
   */
  boolean isExhausted(long usedBytes, long bytesWanted) {
    return room(usedBytes) < Math.max(bytesWanted, reserveBytes / 4);
  }

  /** A request that was simply too large leaves room enough, and the reserve stays closed. */
  void afterFailure(long usedBytes) {
    reserveIsOpen |= room(usedBytes) < reserveBytes;
  }

  /** Asked after a young collection. Loader data counts because only a full one unloads it. */
  boolean wantsFull(long oldBytes, long usedBytes, int loaderCount) {
    long room = room(usedBytes);
    return oldBytes > oldThreshold
        || loaderCount > loaderThreshold
        || (room < edenBytes && room <= room(liveBytes) / 4);
  }

  long softMillis() {
    return FullTracer.softMillis(maxBytes - liveBytes);
  }

  /**
   * Doubles eden when much of it survived or the pauses take much of the time, so that objects have
   * longer to die. Halves it after a long calm, so that it fits the cache again.
   */
  void afterYoung(long allocatedBytes, long survivedBytes, long usedBytes, long pauseStart) {
    long now = System.nanoTime();
    long pause = now - pauseStart;
    // One long pause may only mean that the thread lost its processor, so the shorter of two
    // counts.
    long typicalPause = Math.min(pause, lastPause);
    long period = now - lastPauseEnd;
    lastPause = pause;
    lastPauseEnd = now;
    if (allocatedBytes < edenBytes / 2) {
      return;
    }
    if (survivedBytes > allocatedBytes / 8 || typicalPause > period / 16) {
      resizeEden(edenBytes * 2, usedBytes);
    } else if (typicalPause > period / 64) {
      quietCollections = 0;
    } else if (++quietCollections == QUIET_COLLECTIONS_BEFORE_SHRINKING) {
      resizeEden(edenBytes / 2, usedBytes);
    }
  }

  private void resizeEden(long wanted, long usedBytes) {
    long justified = Math.max(FREELY_GRANTED_EDEN, 2 * usedBytes);
    edenBytes = Math.clamp(Math.min(wanted, justified), smallestEden, largestEden);
    quietCollections = 0;
  }

  void afterFull(long usedBytes, int loaderCount) {
    setThresholds(usedBytes, loaderCount);
    if (usedBytes < maxBytes - 2 * reserveBytes) {
      reserveIsOpen = false;
    }
  }

  /** Growing in proportion keeps the cost of full collections linear in what is promoted. */
  private void setThresholds(long usedBytes, int loaderCount) {
    liveBytes = usedBytes;
    long growth = Math.max(Math.max(usedBytes, LEAST_OLD_GROWTH), 2 * edenBytes);
    oldThreshold = Math.max(initialBytes, usedBytes + growth);
    loaderThreshold = loaderCount + Math.max(loaderCount, LEAST_LOADER_GROWTH);
  }
}
