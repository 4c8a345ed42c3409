package dev.mortise.heap.gc.generational;

/** Decides how large eden is and when the whole heap is collected. Both follow the live data. */
final class Sizing {
  private static final long FIRST_EDEN = 8 << 20;
  private static final long LEAST_OLD_GROWTH = 32 << 20;
  private static final int LEAST_LOADER_GROWTH = 4096;
  private static final int QUIET_COLLECTIONS_BEFORE_SHRINKING = 16;
  private static final long SOFT_MILLIS_PER_FREE_MEGABYTE = 1000;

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

  /** HotSpot's rule for how long an unused soft reference is kept. */
  long softMillis() {
    return ((maxBytes - liveBytes) >> 20) * SOFT_MILLIS_PER_FREE_MEGABYTE;
  }

  /**
   * Doubles eden when much of it survived or the pause took much of the time, so that objects have
   * longer to die. Halves it after a long calm, so that it fits the cache again.
   */
  void afterYoung(long allocatedBytes, long survivedBytes, long pauseStart) {
    long now = System.nanoTime();
    long pause = now - pauseStart;
    long period = now - lastPauseEnd;
    lastPauseEnd = now;
    if (allocatedBytes < edenBytes / 2) {
      return;
    }
    if (survivedBytes > allocatedBytes / 8 || pause > period / 16) {
      edenBytes = Math.min(edenBytes * 2, largestEden);
      quietCollections = 0;
    } else if (pause > period / 128) {
      quietCollections = 0;
    } else if (++quietCollections == QUIET_COLLECTIONS_BEFORE_SHRINKING) {
      edenBytes = Math.max(edenBytes / 2, smallestEden);
      quietCollections = 0;
    }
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
