package dev.mortise.cli.profile;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.mortise.cli.tool.Site;
import java.util.Map;

/** What happened at one site to objects of one class. docs/profile.md defines each figure. */
public record SiteProfile(
    @JsonProperty("class") String className,
    String method,
    int line,
    String lockedClass,
    Sharing pattern,
    long acquisitions,
    long recursive,
    long contended,
    long spins,
    long parks,
    long handOffs,
    long waits,
    long notifies,
    long inflations,
    long deflations,
    long revocations,
    Map<String, Long> inflationsByCause,
    Map<String, Long> revocationsByCause,
    long monitorBytes,
    Times blockedNanos,
    Times holdNanos,
    Times waitNanos,
    Map<String, Long> threads) {
  /** Roughly what one uncontended enter and exit cost, when they use atomic instructions. */
  private static final long NANOS_EACH_ACQUISITION = 10;

  public Site site() {
    return new Site(className, method, line);
  }

  /** What sites are ranked by: the time that threads lost there, in nanoseconds. */
  long cost() {
    return blockedNanos.total() + acquisitions * NANOS_EACH_ACQUISITION;
  }
}
