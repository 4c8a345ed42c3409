package dev.mortise.cli.profile;

import dev.mortise.cli.tool.Site;
import dev.mortise.sync.monitor.Monitors;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * All threads' record of one site and class. Rare events come straight here; what happens at every
 * acquisition comes from each thread's {@link Tally} once that thread is over.
 */
final class SiteTotals {
  private static final int NAMED_THREADS = 64;
  private static final String OTHER_THREADS = "(other threads)";

  private final Site site;
  private final String lockedClass;
  private final Map<String, Long> byThread = new HashMap<>();
  private final Map<String, Long> inflations = new TreeMap<>();
  private final Map<String, Long> revocations = new TreeMap<>();
  private final Durations blocked = new Durations();
  private final Durations held = new Durations();
  private final Durations waited = new Durations();
  private long acquisitions;
  private long recursive;
  private long handOffs;
  private long contended;
  private long spins;
  private long parks;
  private long waits;
  private long notifies;
  private long deflations;
  private long monitors;
  private long peakMonitors;

  SiteTotals(Site site, String lockedClass) {
    this.site = site;
    this.lockedClass = lockedClass;
  }

  synchronized void add(Tally tally) {
    acquisitions += tally.acquisitions;
    recursive += tally.kind() == Tally.RECURSIVE ? tally.acquisitions : 0;
    handOffs += tally.kind() == Tally.HANDED_ON ? tally.acquisitions : 0;
    if (tally.acquisitions > 0) {
      boolean named = byThread.size() < NAMED_THREADS || byThread.containsKey(tally.thread);
      byThread.merge(named ? tally.thread : OTHER_THREADS, tally.acquisitions, Long::sum);
    }
  }

  synchronized void contended() {
    contended++;
  }

  /** The end of a contended enter. */
  synchronized void blocked(long nanos, long timesParked) {
    blocked.add(nanos, 1);
    spins += timesParked == 0 ? 1 : 0;
    parks += timesParked;
  }

  synchronized void held(long nanos, int weight) {
    held.add(nanos, weight);
  }

  synchronized void waiting() {
    waits++;
  }

  synchronized void waited(long nanos) {
    waited.add(nanos, 1);
  }

  synchronized void notified() {
    notifies++;
  }

  synchronized void inflated(String cause) {
    inflations.merge(cause, 1L, Long::sum);
    peakMonitors = Math.max(peakMonitors, ++monitors);
  }

  synchronized void deflated() {
    deflations++;
    monitors--;
  }

  synchronized void revoked(String cause) {
    revocations.merge(cause, 1L, Long::sum);
  }

  synchronized SiteProfile summary(long runNanos) {
    Map<String, Long> threads = new LinkedHashMap<>();
    byThread.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .forEach(entry -> threads.put(entry.getKey(), entry.getValue()));
    Times blockedTimes = blocked.summary();
    return new SiteProfile(
        site.className(),
        site.method(),
        site.line(),
        lockedClass,
        Sharing.of(
            acquisitions,
            handOffs,
            contended,
            waits + notifies,
            (double) blockedTimes.total() / runNanos),
        acquisitions,
        recursive,
        contended,
        spins,
        parks,
        handOffs,
        waits,
        notifies,
        sum(inflations),
        deflations,
        sum(revocations),
        new TreeMap<>(inflations),
        new TreeMap<>(revocations),
        peakMonitors * Monitors.BYTES_EACH,
        blockedTimes,
        held.summary(),
        waited.summary(),
        threads);
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
