package dev.mortise.cli.compare.report;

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

  long in(LockCounts counts) {
    return switch (this) {
      case ACQUISITIONS -> counts.acquisitions();
      case CONTENDED -> counts.contended();
      case INFLATIONS -> counts.inflations();
      case REVOCATIONS -> counts.revocations();
    };
  }
}
