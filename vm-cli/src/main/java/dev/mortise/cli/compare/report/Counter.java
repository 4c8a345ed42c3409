package dev.mortise.cli.compare.report;

import dev.mortise.cli.profile.SiteProfile;
import dev.mortise.sync.event.LockCounts;
import java.util.Locale;

/** The lock counters, in the order of the reports' columns. */
enum Counter {
  ACQUISITIONS,
  CONTENDED,
  INFLATIONS,
  REVOCATIONS;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  long in(SiteProfile site) {
    return in(
        new LockCounts(
            site.acquisitions(), site.contended(), site.inflations(), site.revocations()));
  }

  long in(LockCounts counts) {
    return switch (this) {
      case ACQUISITIONS -> counts.acquisitions();
      case CONTENDED -> counts.contended();
      case INFLATIONS -> counts.inflations();
      case REVOCATIONS -> counts.revocations();
    };
  }
}
