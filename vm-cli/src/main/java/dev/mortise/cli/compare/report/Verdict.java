package dev.mortise.cli.compare.report;

import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Estimate;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.profile.SiteProfile;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in plain words what a contest shows, and no more than its samples support. */
public final class Verdict {
  /** A counter explains a gap only if its excess touches one acquisition in so many. */
  private static final long TELLING_RARITY = 1000;

  /** A site is named only if it has more than one in so many of the events. */
  private static final long CULPRIT_RARITY = 10;

  /** An interval wider than this factor is worth a warning. */
  private static final double WIDE_INTERVAL = 2;

  private Verdict() {}

  /** The slowest trial, if a counter explains its gap; the verdict then wants its sites. */
  public static Optional<Trial> blamed(Contest contest) {
    List<Trial> ranked = contest.ranking();
    return slowerThanFirst(ranked).reversed().stream()
        .findFirst()
        .filter(slowest -> tellingCounter(slowest, ranked.getFirst()).isPresent());
  }

  static List<String> sentences(Contest contest) {
    List<String> sentences = new ArrayList<>(ranking(contest.ranking()));
    noise(contest.ranking()).ifPresent(sentences::add);
    contest.profiled().map(Verdict::hottestLock).ifPresent(sentences::add);
    for (Trial trial : contest.trials()) {
      trial
          .fault()
          .ifPresent(fault -> sentences.add(nameOf(trial) + " is not ranked: " + fault.detail()));
    }
    sentences.addAll(contest.notes());
    return sentences;
  }

  private static List<String> ranking(List<Trial> ranked) {
    if (ranked.size() < 2) {
      return List.of();
    }
    if (ranked.stream().anyMatch(trial -> trial.seconds().size() < 2)) {
      return List.of("One sample cannot tell a difference from noise.");
    }
    Trial fastest = ranked.getFirst();
    List<Trial> slower = slowerThanFirst(ranked);
    if (slower.isEmpty()) {
      return List.of("No measurable difference.");
    }
    List<String> level =
        ranked.stream().skip(1).filter(t -> !slower.contains(t)).map(Verdict::nameOf).toList();
    Trial slowest = slower.getLast();
    return List.of(
        nameOf(fastest)
            + " is fastest"
            + (level.isEmpty()
                ? "."
                : ", with no measurable difference from " + String.join(", ", level) + "."),
        nameOf(slowest)
            + " takes "
            + gap(timeOf(slowest).seconds() / timeOf(fastest).seconds())
            + evidence(slowest, fastest)
            + ".");
  }

  private static List<Trial> slowerThanFirst(List<Trial> ranked) {
    return ranked.stream().filter(t -> timeOf(t).differsFrom(timeOf(ranked.getFirst()))).toList();
  }

  /** Such samples show "no measurable difference" even from a time many times shorter. */
  private static Optional<String> noise(List<Trial> ranked) {
    String noisy =
        ranked.stream()
            .filter(trial -> timeOf(trial).confidenceFactor().orElse(1) > WIDE_INTERVAL)
            .map(Verdict::nameOf)
            .collect(Collectors.joining(", "));
    return noisy.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The samples of " + noisy + " vary widely: raise --runs, or use a quieter machine.");
  }

  private static String gap(double ratio) {
    return ratio < 2
        ? Math.round(100 * (ratio - 1)) + "% longer"
        : String.format(Locale.ROOT, "%.1f times as long", ratio);
  }

  private static String evidence(Trial slow, Trial fast) {
    if (slow.counts().isEmpty() || fast.counts().isEmpty()) {
      return "";
    }
    return tellingCounter(slow, fast)
        .map(
            counter ->
                String.format(
                    Locale.ROOT,
                    ", with %,d %s against %,d%s",
                    countOf(counter, slow),
                    counter == Counter.CONTENDED ? "contended acquisitions" : counter.label(),
                    countOf(counter, fast),
                    culprits(counter, slow)))
        .orElse(", and no counter stands out");
  }

  /** The costliest kind of event of which the slow trial had clearly more, if there is one. */
  private static Optional<Counter> tellingCounter(Trial slow, Trial fast) {
    if (slow.counts().isEmpty() || fast.counts().isEmpty()) {
      return Optional.empty();
    }
    return Stream.of(Counter.REVOCATIONS, Counter.INFLATIONS, Counter.CONTENDED)
        .filter(
            counter -> {
              long more = countOf(counter, slow);
              long fewer = countOf(counter, fast);
              return more > 2 * fewer
                  && (more - fewer) * TELLING_RARITY > countOf(Counter.ACQUISITIONS, slow);
            })
        .findFirst();
  }

  private static long countOf(Counter counter, Trial trial) {
    return counter.in(trial.counts().orElseThrow());
  }

  /** The one or two sites that have most of those events. */
  private static String culprits(Counter counter, Trial trial) {
    Map<Site, Long> bySite =
        trial.sites().stream()
            .collect(
                Collectors.groupingBy(
                    SiteProfile::site, LinkedHashMap::new, Collectors.summingLong(counter::in)));
    long total = bySite.values().stream().mapToLong(Long::longValue).sum();
    String named =
        bySite.entrySet().stream()
            .filter(site -> site.getValue() * CULPRIT_RARITY > total)
            .sorted(Map.Entry.<Site, Long>comparingByValue().reversed())
            .limit(2)
            .map(
                site ->
                    String.format(
                        Locale.ROOT,
                        "%,d at %s",
                        site.getValue(),
                        Names.printable(site.getKey().brief())))
            .collect(Collectors.joining(" and "));
    return named.isEmpty() ? "" : ": " + named;
  }

  private static String hottestLock(Trial trial) {
    SiteProfile site = trial.sites().getFirst();
    return Names.printable(
        String.format(
            Locale.ROOT,
            "The hottest lock is the %s taken at %s (%s): %,d acquisitions, %,d of them contended"
                + " under %s.",
            Names.brief(site.lockedClass()),
            site.site().brief(),
            site.pattern(),
            site.acquisitions(),
            site.contended(),
            nameOf(trial)));
  }

  private static Estimate timeOf(Trial trial) {
    return trial.estimate().orElseThrow();
  }

  private static String nameOf(Trial trial) {
    return trial.contender().name();
  }
}
