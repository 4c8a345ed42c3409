package dev.mortise.cli.stress;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mortise.stress.check.Verdict;
import dev.mortise.stress.stage.StageRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The verdicts of a run, as text and as JSON. */
final class StressReport {
  private static final String ROW = "%-14s %-12s %-8s %7s  %s%n";

  private final boolean showOutcomes;
  private final Map<StageRun, List<Verdict>> verdicts = new LinkedHashMap<>();

  StressReport(boolean showOutcomes) {
    this.showOutcomes = showOutcomes;
  }

  static Consumer<Verdict> progressOf(StageRun run) {
    return verdict ->
        System.err.printf(
            "[%s %s %d/%d] %s: %s%n",
            run.lock(),
            run.stage().label(),
            run.checks().indexOf(verdict.check()) + 1,
            run.checks().size(),
            verdict.check().substring(verdict.check().lastIndexOf('.') + 1),
            verdict.passed() ? "ok" : "FAILED");
  }

  void add(StageRun run, List<Verdict> given) {
    verdicts.put(run, given);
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
    StringBuilder table =
        new StringBuilder(ROW.formatted("lock", "stage", "result", "checks", "tried"));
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
          String result = given.isEmpty() ? "skipped" : allPassed(given) ? "passed" : "FAILED";
          long passed = given.stream().filter(Verdict::passed).count();
          long tried = given.stream().mapToLong(Verdict::runs).sum();
          table.append(
              ROW.formatted(
                  run.lock(),
                  run.stage().label(),
                  result,
                  passed + "/" + run.checks().size(),
                  String.format(Locale.ROOT, "%,d %s", tried, run.stage().unit())));
        });
    return details.toString() + table;
  }

  String json() {
    ObjectNode root =
        new ObjectMapper().createObjectNode().put("format", 1).put("passed", passed());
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
