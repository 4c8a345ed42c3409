package dev.mortise.cli.stress;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mortise.cli.tool.Table;
import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.stage.StageRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The verdicts of a run, as text and as JSON. */
final class StressReport {
  private final boolean showOutcomes;
  private final Map<StageRun, List<Verdict>> verdicts = new LinkedHashMap<>();

  StressReport(List<StageRun> runs, boolean showOutcomes) {
    this.showOutcomes = showOutcomes;
    runs.forEach(run -> verdicts.put(run, new ArrayList<>()));
  }

  /** Also shows the verdict as progress. */
  void add(StageRun run, Verdict verdict) {
    List<Verdict> given = Objects.requireNonNull(verdicts.get(run));
    given.add(verdict);
    System.err.printf(
        "[%s %s %d/%d] %s: %s%n",
        run.lock(),
        run.stage().label(),
        given.size(),
        run.checks().size(),
        verdict.check().substring(verdict.check().lastIndexOf('.') + 1),
        verdict.passed() ? "ok" : "FAILED");
  }

  boolean hasFailed(String lock) {
    return verdicts.entrySet().stream()
        .anyMatch(entry -> entry.getKey().lock().equals(lock) && !allPassed(entry.getValue()));
  }

  boolean passed() {
    return verdicts.values().stream().allMatch(StressReport::allPassed);
  }

  String text() {
    StringBuilder details = new StringBuilder();
    Table table = new Table("lllrl");
    table.add("lock", "stage", "result", "checks", "tried");
    verdicts.forEach(
        (run, given) -> {
          for (Verdict verdict : given) {
            if (showOutcomes || !verdict.passed()) {
              details.append(verdict.passed() ? "ok " : "FAILED ");
              details.append(
                  "%s (%s, %s)%n".formatted(verdict.check(), run.lock(), run.stage().label()));
              details.append(verdict.detail().strip().indent(2)).append('\n');
            }
          }
          long passed = given.stream().filter(Verdict::passed).count();
          long tried = given.stream().mapToLong(Verdict::runs).sum();
          table.add(
              run.lock(),
              run.stage().label(),
              resultOf(run, given),
              passed + "/" + run.checks().size(),
              String.format(Locale.ROOT, "%,d %s", tried, run.stage().unit()));
        });
    return details.toString() + table;
  }

  private static String resultOf(StageRun run, List<Verdict> given) {
    if (!allPassed(given)) {
      return "FAILED";
    }
    return given.isEmpty()
        ? "skipped"
        : given.size() < run.checks().size() ? "cut short" : "passed";
  }

  /** A run that was interrupted has not passed. */
  String json(boolean complete) {
    ObjectNode root =
        new ObjectMapper()
            .createObjectNode()
            .put("format", 1)
            .put("passed", complete && passed())
            .put("complete", complete);
    ArrayNode results = root.putArray("results");
    verdicts.forEach(
        (run, given) -> {
          for (int i = 0; i < run.checks().size(); i++) {
            ObjectNode result =
                results.addObject().put("lock", run.lock()).put("stage", run.stage().label());
            result.put("check", run.checks().get(i)).put("result", "skipped");
            if (i < given.size()) {
              Verdict verdict = given.get(i);
              result.put("result", verdict.passed() ? "passed" : "failed");
              result.put("runs", verdict.runs()).put("detail", verdict.detail());
            }
          }
        });
    return root.toPrettyString() + "\n";
  }

  private static boolean allPassed(List<Verdict> given) {
    return given.stream().allMatch(Verdict::passed);
  }
}
