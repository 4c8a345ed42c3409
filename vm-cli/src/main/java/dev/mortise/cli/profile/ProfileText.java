package dev.mortise.cli.profile;

import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** A profile for a terminal: the ranked sites, the first few in detail, and the locked classes. */
public final class ProfileText {
  private static final int RANKED_SITES = 15;
  private static final int DETAILED_SITES = 3;
  private static final int RANKED_CLASSES = 5;
  private static final int NAMED_THREADS = 6;

  private ProfileText() {}

  public static String render(Profile profile) {
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "Lock profile under %s: %,d acquisitions, %,d contended, in %s; at most %,d bytes of"
                + " monitors\n\n",
            profile.lock(),
            profile.total(SiteProfile::acquisitions),
            profile.total(SiteProfile::contended),
            Times.show(profile.nanos()),
            profile.monitorBytes()));
    List<SiteProfile> sites = profile.sites();
    text.append(ranking(sites, RANKED_SITES));
    if (sites.size() > RANKED_SITES) {
      text.append("  and ")
          .append(sites.size() - RANKED_SITES)
          .append(" more, which --profile=FILE.json has\n");
    }
    sites.stream().limit(DETAILED_SITES).forEach(site -> text.append('\n').append(details(site)));
    return text.append("\nBy locked class\n").append(classes(sites)).toString();
  }

  public static Table ranking(List<SiteProfile> sites, int limit) {
    Table table = new Table("lllrrrrr");
    table.add(
        "site",
        "locks a",
        "pattern",
        "acquisitions",
        "contended",
        "blocked",
        "inflations",
        "revocations");
    sites.stream()
        .limit(limit)
        .forEach(
            site ->
                table.add(
                    site.site().brief(),
                    Names.brief(site.lockedClass()),
                    site.pattern(),
                    site.acquisitions(),
                    site.contended(),
                    Times.show(site.blockedNanos().total()),
                    site.inflations(),
                    site.revocations()));
    return table;
  }

  private static String details(SiteProfile site) {
    Table table = new Table("ll");
    table.add(
        "acquisitions",
        String.format(
            Locale.ROOT,
            "%,d, of which %,d recursive and at least %,d handed on",
            site.acquisitions(),
            site.recursive(),
            site.handOffs()));
    table.add("threads", shares(site));
    table.add("held", spread(site.holdNanos()));
    if (site.contended() > 0) {
      table.add(
          "contended",
          String.format(
              Locale.ROOT,
              "%,d, of which %,d won by spinning; %,d parks",
              site.contended(),
              site.spins(),
              site.parks()));
      table.add("blocked", spread(site.blockedNanos()));
    }
    if (site.pattern() == Sharing.WAIT_AND_NOTIFY) {
      table.add(
          "waits",
          String.format(Locale.ROOT, "%,d, and %,d notifies", site.waits(), site.notifies()));
      table.add("waited", spread(site.waitNanos()));
    }
    if (site.inflations() > 0) {
      table.add(
          "inflations",
          causes(site.inflationsByCause())
              + String.format(
                  Locale.ROOT,
                  "; %,d deflations; at most %,d bytes",
                  site.deflations(),
                  site.monitorBytes()));
    }
    if (site.revocations() > 0) {
      table.add("revocations", causes(site.revocationsByCause()));
    }
    return Names.printable(site.site() + " locks a " + site.lockedClass()) + "\n" + table;
  }

  private static String shares(SiteProfile site) {
    return site.threads().entrySet().stream()
        .limit(NAMED_THREADS)
        .map(
            thread ->
                thread.getKey()
                    + " "
                    + Math.round(100.0 * thread.getValue() / site.acquisitions())
                    + "%")
        .collect(
            Collectors.joining(", ", "", site.threads().size() > NAMED_THREADS ? ", ..." : ""));
  }

  private static String spread(Times times) {
    return times.max() == 0
        ? "-"
        : "p50 "
            + Times.show(times.p50())
            + ", p99 "
            + Times.show(times.p99())
            + ", max "
            + Times.show(times.max());
  }

  private static String causes(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(cause -> String.format(Locale.ROOT, "%,d (%s)", cause.getValue(), cause.getKey()))
        .collect(Collectors.joining(", "));
  }

  private static Table classes(List<SiteProfile> sites) {
    Table table = new Table("lrrrrr");
    table.add("class", "sites", "acquisitions", "contended", "inflations", "revocations");
    sites.stream()
        .collect(Collectors.groupingBy(SiteProfile::lockedClass, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingLong(group -> -sum(group, SiteProfile::cost)))
        .limit(RANKED_CLASSES)
        .forEach(
            group ->
                table.add(
                    group.getFirst().lockedClass(),
                    group.size(),
                    sum(group, SiteProfile::acquisitions),
                    sum(group, SiteProfile::contended),
                    sum(group, SiteProfile::inflations),
                    sum(group, SiteProfile::revocations)));
    return table;
  }

  private static long sum(List<SiteProfile> sites, ToLongFunction<SiteProfile> counter) {
    return sites.stream().mapToLong(counter).sum();
  }
}
