package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Ten minutes of threads, locks, garbage and classes coming and going leave memory flat. */
@EnabledIfSystemProperty(named = "mortise.soak", matches = "true")
class SoakIT {
  private static final Duration LENGTH =
      Duration.ofSeconds(Long.getLong("mortise.soak.seconds", 600));

  @Test
  void theSecondHalfNeedsNoMoreMemoryThanTheFirst() throws IOException {
    List<String> churn = TestProgram.in("soak").getFirst().arguments();

    Outcome outcome =
        Packaged.mortise("run", churn, LENGTH.toSeconds()).start().await(LENGTH.plusMinutes(2));

    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    List<Long> kilobytes = outcome.out().lines().map(Long::valueOf).toList();
    assertThat(kilobytes).hasSize(20);
    long firstHalf = Collections.max(kilobytes.subList(0, 10));
    assertThat(Collections.max(kilobytes.subList(10, 20)))
        .as("%s", kilobytes)
        .isLessThan(firstHalf + firstHalf / 10);
  }
}
