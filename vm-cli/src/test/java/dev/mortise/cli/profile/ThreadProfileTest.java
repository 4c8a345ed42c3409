package dev.mortise.cli.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ThreadProfileTest {
  /** Bytecode may release its locks in any order. */
  @Property(tries = 200, seed = "5")
  void eachExitFindsTheSiteOfItsOwnEnter(
      @ForAll List<@IntRange(min = 1, max = 12) Integer> records) {
    ThreadProfile profile = new ThreadProfile(null);
    Map<Integer, Tally> held = new HashMap<>();
    for (int record : records) {
      Tally tally = held.remove(record);
      if (tally != null) {
        assertThat(profile.pop(record).tally).isSameAs(tally);
      } else {
        assertThat(profile.pop(record)).isNull();
        held.put(record, new Tally(record, null, ""));
        profile.push(record).tally = held.get(record);
      }
    }
  }

  @Property(tries = 100, seed = "5")
  void everyTallyIsFoundAgain(@ForAll Set<Long> keys) {
    ThreadProfile profile = new ThreadProfile(null);
    for (long key : keys) {
      assertThat(profile.find(key)).isNull();
      profile.add(new Tally(key, null, ""));
    }
    assertThat(keys).allMatch(key -> profile.find(key).key == key).hasSameSizeAs(profile.tallies());
  }
}
