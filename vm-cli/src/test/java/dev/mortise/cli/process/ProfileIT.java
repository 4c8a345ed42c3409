package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.mortise.cli.profile.Profile;
import dev.mortise.cli.profile.Sharing;
import dev.mortise.cli.profile.SiteProfile;
import dev.mortise.core.Mortise;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The profile of a program whose counts are known from its source. */
class ProfileIT {
  private static final long ROUNDS = 100_000;
  private static final long GATE_NANOS = 20_000_000;

  @TempDir Path folder;

  /** A mixed run goes through both tiers, and changes tier in the middle of a loop. */
  static Stream<Arguments> runs() {
    List<String> modes =
        Boolean.getBoolean("programs.matrix")
            ? List.of("-Xmixed", "-Xint", "-Xcomp")
            : List.of("-Xmixed");
    return Mortise.lockNames().stream()
        .flatMap(lock -> modes.stream().map(mode -> Arguments.of(lock, mode)));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("runs")
  void countsAreExact(String lock, String mode) throws IOException {
    Path file = folder.resolve("a profile.json");
    Outcome outcome =
        mortise(
                "run",
                "--lock=" + lock,
                mode,
                "-Dmortise.compiler.synchronous=true",
                "-Dmortise.compiler.log=true",
                "--profile=" + file,
                Observed.program("Known"),
                ROUNDS)
            .run();
    assertThat(outcome.out()).as(outcome.err()).isEqualTo(3 * ROUNDS + "\n");
    assertThat(
            outcome.err().contains("compiled Known$Own.outer")
                && outcome.err().contains("compiled Known.share"))
        .isEqualTo(!mode.equals("-Xint"));

    Profile profile = Profile.read(file);
    assertThat(profile.sites())
        .filteredOn(site -> site.className().startsWith("Known") && site.acquisitions() > 0)
        .extracting(
            site -> site.site().toString(),
            SiteProfile::lockedClass,
            SiteProfile::acquisitions,
            SiteProfile::recursive)
        .containsExactlyInAnyOrder(
            tuple("Known$Own.outer:10", "Known$Own", 2 * ROUNDS, 0L),
            tuple("Known$Own.inner:14", "Known$Own", 2 * ROUNDS, 2 * ROUNDS),
            tuple("Known$Parcel.open:19", "Known$Parcel", 6L, 0L),
            tuple("Known.block:72", "Known$Gate", 1L, 0L),
            tuple("Known.pass:83", "Known$Gate", 1L, 0L),
            tuple("Known.await:87", "Known$Signal", 1L, 0L),
            tuple("Known.give:96", "Known$Signal", 1L, 0L),
            tuple("Known.hash:103", "Known$Hashed", 1L, 0L),
            tuple("Known.share:109", "Known$Shared", 3 * ROUNDS, 0L),
            tuple("Known.briefly:115", "java.lang.Class", 100L, 0L),
            tuple("Known.fail:118", "Known$Gate", 2L, 0L),
            tuple("Known.fail:118", "Known$Parcel", 1L, 0L));
    assertThat(site(profile, "share").threads())
        .containsOnly(
            entry("worker 0", ROUNDS), entry("worker 1", ROUNDS), entry("worker 2", ROUNDS));
    assertThat(
            Stream.of("outer", "open", "pass", "await")
                .map(method -> site(profile, method).pattern()))
        .containsExactly(
            Sharing.ONE_OWNER, Sharing.HANDED_ON, Sharing.CONTENDED, Sharing.WAIT_AND_NOTIFY);

    SiteProfile blocked = site(profile, "pass");
    assertThat(List.of(blocked.contended(), blocked.spins())).containsExactly(1L, 0L);
    assertThat(blocked.parks()).isPositive();
    assertThat(blocked.blockedNanos().max()).isGreaterThanOrEqualTo(GATE_NANOS);
    assertThat(site(profile, "block").holdNanos().max()).isGreaterThanOrEqualTo(GATE_NANOS);
    assertThat(List.of(site(profile, "await").waits(), site(profile, "give").notifies()))
        .containsExactly(1L, 1L);
  }

  @Test
  void revocationsAndInflationsAreCountedWhereTheyAreCaused() {
    String table =
        mortise("run", "--lock=biased", "-Xint", "--profile", Observed.program("LockLife"))
            .run()
            .err();
    assertThat(table)
        .containsPattern(
            "LockLife\\$Account.visit:6 +LockLife\\$Account +contended +5 +1 +\\S+ \\S+ +1 +1\n")
        .contains(
            "1 (contention); 1 deflations; at most 128 bytes",
            "revocations   1 (enter)",
            "main 60%, second 20%, third 20%");
  }

  private static SiteProfile site(Profile profile, String method) {
    return profile.sites().stream()
        .filter(site -> site.className().startsWith("Known") && site.method().equals(method))
        .findFirst()
        .orElseThrow();
  }
}
