package dev.mortise.cli.compare.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Scenario;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.profile.SiteProfile;
import java.util.ArrayList;
import java.util.List;

/**
 * The results for other programs. A CSV row is a JSON result, flattened and without its samples.
 */
public final class DataReports {
  private static final int FORMAT = 1;

  private static final List<String> CSV_COLUMNS =
      List.of(
          "program",
          "threads",
          "work",
          "lock",
          "status",
          "samples",
          "meanSeconds",
          "lowSeconds",
          "highSeconds",
          "relativeTime",
          "operationsPerSecond",
          "p99Nanos",
          "maxNanos",
          "fairness",
          "acquisitions",
          "contended",
          "inflations",
          "revocations",
          "detail",
          "header",
          "references",
          "collector");

  /** A spreadsheet takes a cell that starts with one of these for a formula. */
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private DataReports() {}

  /**
   * The whole report.
   *
   * @param complete false if the comparison was interrupted
   */
  public static String json(List<Contest> contests, boolean complete)
      throws JsonProcessingException {
    ObjectNode root =
        JsonNodeFactory.instance.objectNode().put("format", FORMAT).put("complete", complete);
    root.putObject("machine")
        .put("processors", Runtime.getRuntime().availableProcessors())
        .put("architecture", System.getProperty("os.arch"))
        .put("jdk", Runtime.version().toString());
    root.putArray("results").addAll(results(contests));
    ArrayNode verdicts = root.putArray("verdicts");
    for (Contest contest : contests) {
      describe(contest.scenario(), verdicts.addObject())
          .put("verdict", String.join(" ", Verdict.sentences(contest)));
    }
    return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
  }

  public static String csv(List<Contest> contests) throws JsonProcessingException {
    List<List<String>> rows = new ArrayList<>(List.of(CSV_COLUMNS));
    for (ObjectNode result : results(contests)) {
      rows.add(CSV_COLUMNS.stream().map(column -> cell(result.findPath(column))).toList());
    }
    return new CsvMapper().writeValueAsString(rows);
  }

  private static String cell(JsonNode value) {
    String text = value.asText();
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }

  private static List<ObjectNode> results(List<Contest> contests) {
    return contests.stream()
        .flatMap(contest -> contest.trials().stream().map(trial -> result(contest, trial)))
        .toList();
  }

  private static ObjectNode describe(Scenario scenario, ObjectNode node) {
    node.put("program", scenario.name());
    scenario.setting().ifPresent(s -> node.put("threads", s.threads()).put("work", s.work()));
    return node;
  }

  private static ObjectNode result(Contest contest, Trial trial) {
    ObjectNode result = describe(contest.scenario(), JsonNodeFactory.instance.objectNode());
    trial
        .contender()
        .configuration()
        .ifPresentOrElse(
            chosen ->
                result
                    .put("lock", chosen.lock())
                    .put("header", chosen.header())
                    .put("references", chosen.references())
                    .put("collector", chosen.collector()),
            () -> result.put("lock", trial.contender().name()));
    result.put("status", trial.status());
    trial.fault().ifPresent(fault -> result.put("detail", fault.detail()));
    trial.seconds().forEach(result.put("samples", trial.seconds().size()).putArray("seconds")::add);
    trial
        .estimate()
        .ifPresent(
            estimate -> {
              double mean = estimate.seconds();
              result.put("meanSeconds", mean);
              estimate
                  .confidenceFactor()
                  .ifPresent(f -> result.put("lowSeconds", mean / f).put("highSeconds", mean * f));
              if (contest.scenario().setting().isPresent()) {
                result.put("operationsPerSecond", Math.round(Scenario.TIMED_OPERATIONS / mean));
              }
            });
    contest.relativeTime(trial).ifPresent(ratio -> result.put("relativeTime", ratio));
    trial
        .latency()
        .ifPresent(
            sample ->
                result
                    .put("p99Nanos", sample.p99Nanos())
                    .put("maxNanos", sample.maxNanos())
                    .put("fairness", sample.fairnessPermille() / 1000.0));
    trial
        .counts()
        .ifPresent(
            counts -> {
              ObjectNode counters = result.putObject("counters");
              for (Counter counter : Counter.values()) {
                counters.put(counter.label(), counter.in(counts));
              }
            });
    for (SiteProfile site : trial.sites().stream().limit(Section.LISTED_SITES).toList()) {
      ObjectNode node = result.withArrayProperty("sites").addObject();
      node.put("class", site.className())
          .put("method", site.method())
          .put("line", site.line())
          .put("lockedClass", site.lockedClass())
          .put("pattern", site.pattern().toString());
      for (Counter counter : Counter.values()) {
        node.put(counter.label(), counter.in(site));
      }
    }
    return result;
  }
}
