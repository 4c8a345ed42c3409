package dev.mortise.cli.profile;

import dev.mortise.sync.monitor.Monitors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers which site inflated each monitor, so that its deflation is counted there too. */
final class LiveMonitors {
  private @Nullable SiteTotals[] inflaters = new SiteTotals[64];
  private int live;
  private int peak;

  synchronized void inflated(int index, SiteTotals site) {
    if (index >= inflaters.length) {
      inflaters = Arrays.copyOf(inflaters, 2 * index);
    }
    inflaters[index] = site;
    peak = Math.max(peak, ++live);
  }

  synchronized void deflated(int index) {
    SiteTotals site = index < inflaters.length ? inflaters[index] : null;
    if (site != null) { // otherwise it was inflated while the VM booted
      inflaters[index] = null;
      live--;
      site.deflated();
    }
  }

  synchronized long peakBytes() {
    return (long) peak * Monitors.BYTES_EACH;
  }
}
