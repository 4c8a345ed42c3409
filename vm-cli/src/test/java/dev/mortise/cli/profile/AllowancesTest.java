package dev.mortise.cli.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class AllowancesTest {
  /** There are more keys than slots, so tallies evict each other with allowances half used. */
  @Property(tries = 50, seed = "11")
  void settledCountsAreExact(
      @ForAll @Size(min = 1, max = 200) List<@IntRange(min = 1, max = 5000) Integer> sites,
      @ForAll long seed) {
    Random random = new Random(seed);
    Allowances allowances = new Allowances();
    Map<Long, Tally> tallies = new HashMap<>();
    Map<Long, Long> enters = new HashMap<>();
    for (int i = 0; i < 5000; i++) {
      int site = sites.get(random.nextInt(sites.size()));
      long key = Tally.keyOf(site, 1 + random.nextInt(2), random.nextInt(3));
      enters.merge(key, 1L, Long::sum);
      if (!Allowances.tryUse(allowances.words, key)) {
        Tally tally = tallies.computeIfAbsent(key, _ -> new Tally(key, null, ""));
        tally.count(1);
        tally.untilTimed = random.nextInt(1 << random.nextInt(14));
        allowances.grant(tally);
      }
    }

    allowances.settleAll();

    enters.forEach((key, count) -> assertThat(tallies.get(key).acquisitions).isEqualTo(count));
  }
}
