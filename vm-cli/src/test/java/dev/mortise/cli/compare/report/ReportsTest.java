package dev.mortise.cli.compare.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Fault;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.process.Command;
import dev.mortise.cli.profile.SiteProfile;
import dev.mortise.sync.event.LockCounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  private static final String MARKUP = "</script><img id=injected>";

  private final Contest contest =
      new Contest(
          Scenario.ofProgram("=SUM(1,\"2\")"),
          Stream.of("quick", "level", "slow", "broken")
              .map(name -> new Contender(name, false, List.of()))
              .toList());

  @BeforeEach
  void measure() {
    record(0, new LockCounts(50_000, 0, 0, 0), 1.0, 1.0, 1.0);
    record(1, new LockCounts(50_000, 0, 0, 0), 0.9, 1.1, 1.2);
    record(2, new LockCounts(50_000, 0, 3, 18_000), 1.39, 1.4, 1.41);
    Trial broken = contest.trials().get(3);
    broken.addSample(0.1);
    broken.disqualify(new Fault(Fault.Kind.HUNG, "no end in 5 s"));
  }

  private void record(int index, LockCounts counts, Double... seconds) {
    Trial trial = contest.trials().get(index);
    trial.setCounts(counts);
    List.of(seconds).forEach(trial::addSample);
  }

  @Test
  void theTableRanksOnlySoundRunsAndNamesTheCounterBehindTheGap() {
    assertThat(TextReport.render(List.of(contest)))
        .isEqualTo(
            """
            =SUM(1,"2")
              lock    seconds  +/-  vs best  acquisitions  contended  inflations  revocations
              quick     1.000   0%     1.00        50,000          0           0            0
              level     1.059  44%     1.06        50,000          0           0            0
              slow      1.400   2%     1.40        50,000          0           3       18,000
              broken     hung    -        -             -          -           -            -
              quick is fastest, with no measurable difference from level.
              slow takes 40% longer, with 18,000 revocations against 0.
              broken is not ranked: no end in 5 s
            """);
  }

  @Test
  void onlyAGapThatACounterExplainsIsBlamedAndNoiseIsOwnedUpTo() {
    assertThat(Verdict.blamed(contest)).contains(contest.trials().get(2));

    record(2, new LockCounts(50_000, 0, 0, 0));
    record(1, new LockCounts(50_000, 0, 0, 0), 30.0);

    assertThat(Verdict.blamed(contest)).isEmpty();
    assertThat(Verdict.sentences(contest))
        .contains(
            "slow takes 40% longer, and no counter stands out.",
            "The samples of level vary widely: raise --runs, or use a quieter machine.");
  }

  @Test
  void theVerdictNamesTheSitesBehindTheGapAndTheHottestLock() throws IOException {
    contest.trials().get(0).setSites(List.of(site("put", 40_000, 0), site("take", 10_000, 0)));
    contest
        .trials()
        .get(2)
        .setSites(List.of(site("put", 40_000, 100), site("take", 10_000, 17_900)));
    assertThat(TextReport.render(List.of(contest)))
        .contains(
            "slow takes 40% longer, with 18,000 revocations against 0: 17,900 at Queue.take:57.\n",
            "The hottest lock is the Job taken at Queue.put:57 (handed on): 40,000 acquisitions, 0"
                + " of them contended under quick.\n",
            "hottest locks under quick\n");
    assertThat(DataReports.csv(List.of(contest))).contains(",50000,0,3,18000,");
    assertThat(
            new ObjectMapper()
                .readTree(DataReports.json(List.of(contest), true))
                .at("/results/2/sites/1/revocations")
                .asLong())
        .isEqualTo(17_900);
  }

  private static SiteProfile site(String method, long acquisitions, long revocations) {
    return new ObjectMapper()
        .convertValue(
            Map.of(
                "class",
                "app.Queue",
                "method",
                method,
                "line",
                57,
                "lockedClass",
                "app.Job",
                "pattern",
                "handed on",
                "acquisitions",
                acquisitions,
                "revocations",
                revocations,
                "blockedNanos",
                Map.of()),
            SiteProfile.class);
  }

  @Test
  void jsonHoldsTheSamplesAndCounters() throws IOException {
    JsonNode root = new ObjectMapper().readTree(DataReports.json(List.of(contest), true));

    assertThat(root.get("format").asInt()).isOne();
    assertThat(root.at("/results/2/lock").asText()).isEqualTo("slow");
    assertThat(root.at("/results/2/seconds"))
        .map(JsonNode::asDouble)
        .containsExactly(1.39, 1.4, 1.41);
    assertThat(root.at("/results/2/counters/revocations").asLong()).isEqualTo(18_000);
    assertThat(root.at("/results/3/status").asText()).isEqualTo("hung");
    assertThat(root.at("/results/3/meanSeconds").isMissingNode()).isTrue();
  }

  @Test
  void csvKeepsANameAsText() throws IOException {
    List<String> rows = DataReports.csv(List.of(contest)).lines().toList();

    assertThat(rows).hasSize(5);
    assertThat(rows.get(3))
        .startsWith("\"'=SUM(1,\"\"2\"\")\",,,slow,ok,3,")
        .endsWith(",50000,0,3,18000,,,,");
  }

  @Test
  void noNameCanBreakOutOfThePage() throws IOException {
    assertThat(HtmlReport.render(List.of(named(MARKUP))))
        .doesNotContain(MARKUP)
        .contains("img id=injected");
  }

  @Test
  @EnabledIfSystemProperty(named = "browser", matches = ".+")
  void aBrowserDrawsThePageAndShowsNamesAsText(@TempDir Path folder) throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("r.html"), HtmlReport.render(List.of(contest, named(MARKUP))));
    boolean isRoot = System.getProperty("user.name").equals("root");

    String document =
        Command.of(System.getProperty("browser"), "--headless", "--disable-gpu", "--no-first-run")
            .with("--disable-background-networking", "--disable-component-update", "--disable-sync")
            .with(isRoot ? List.of("--no-sandbox") : List.of())
            .with("--user-data-dir=" + folder.resolve("profile"), "--dump-dom", page.toUri())
            .succeed();

    assertThat(document.substring(document.indexOf("<main>"), document.indexOf("</main>")))
        .contains("<td>18,000</td>", "<svg", ">slow</text>", "&lt;img id=injected&gt;")
        .doesNotContain("<img", ">broken</text>");
  }

  private Contest named(String name) {
    Contest named =
        new Contest(
            Scenario.ofProgram(name), contest.trials().stream().map(Trial::contender).toList());
    named.trials().getFirst().addSample(1);
    return named;
  }
}
