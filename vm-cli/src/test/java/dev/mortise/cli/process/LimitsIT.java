package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The limits that HotSpot reaches too late for a comparison to be affordable. */
class LimitsIT {
  @Test
  void aProgramSurvivesTooManyThreadsClassesAndInternedStrings() {
    TestProgram program = new TestProgram(TestProgram.ROOT.resolve("limits/VmLimits.java"));

    Outcome outcome =
        Packaged.mortise("run", program.arguments())
            .environment("MORTISE_HOST_OPTIONS", "-Xmx128m")
            .run();

    assertThat(outcome.out().lines())
        .as(outcome.err())
        .containsExactly(
            "unable to create native thread: possibly out of memory or process/resource limits"
                + " reached",
            "threads start again",
            "Metaspace",
            "dropped classes make room",
            "interned strings that stay: 4");
    assertThat(outcome.exitCode()).isZero();
  }
}
