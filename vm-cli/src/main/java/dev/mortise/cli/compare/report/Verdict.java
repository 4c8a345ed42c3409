package dev.mortise.cli.compare.report;

import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Estimate;
import dev.mortise.cli.compare.result.Trial;
import dev.mortise.cli.profile.SiteProfile;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Site;
import dev.mortise.sync.event.LockCounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Says in plain words what a contest shows, and no more than its samples support. */
final class Verdict {
  /** A counter explains a gap only if its excess touches one acquisition in so many. */
  private static final long TELLING_RARITY = 1000;

  /** A site is named only if it has more than one in so many of the events. */
  private static final long CULPRIT_RARITY = 10;

  private Verdict() {}

  static List<String> sentences(Contest contest) {
    List<String> sentences = new ArrayList<>(ranking(contest.ranking()));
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
    List<Trial> slower =
        ranked.stream().filter(trial -> timeOf(trial).differsFrom(timeOf(fastest))).toList();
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

  private static String gap(double ratio) {
    return ratio < 2
        ? Math.round(100 * (ratio - 1)) + "% longer"
        : String.format(Locale.ROOT, "%.1f times as long", ratio);
  }

  /** The costliest kind of event of which the slow trial had clearly more, if there is one. */
  private static String evidence(Trial slow, Trial fast) {
    if (slow.counts().isEmpty() || fast.counts().isEmpty()) {
      return "";
    }
    LockCounts ofSlow = slow.counts().get();
    for (Counter counter : List.of(Counter.REVOCATIONS, Counter.INFLATIONS, Counter.CONTENDED)) {
      long more = counter.in(ofSlow);
      long fewer = counter.in(fast.counts().get());
      if (more > 2 * fewer && (more - fewer) * TELLING_RARITY > ofSlow.acquisitions()) {
        String events = counter == Counter.CONTENDED ? "contended acquisitions" : counter.label();
        return String.format(Locale.ROOT, ", with %,d %s against %,d", more, events, fewer)
            + culprits(counter, slow);
      }
    }
    return "";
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
