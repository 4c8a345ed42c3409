package dev.mortise.cli.compare;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashCode;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Fault;
import dev.mortise.cli.compare.result.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the contenders under which a program printed something else. The right output is taken to
 * be the one that most contenders print on all their runs; in a tie, none can be trusted.
 */
final class OutputCheck {
  private final Map<Trial, Multiset<HashCode>> outputs = new HashMap<>();

  void add(Trial trial, HashCode output) {
    outputs.computeIfAbsent(trial, _ -> HashMultiset.create()).add(output);
  }

  void judge(Contest contest) {
    // One run cannot show whether the output varies by itself.
    List<Trial> judged =
        contest.turnsIn(0).stream().filter(trial -> outputsOf(trial).size() > 1).toList();
    Multiset<HashCode> votes = HashMultiset.create();
    judged.stream().filter(this::isSteady).forEach(t -> votes.addAll(outputsOf(t).elementSet()));
    if (votes.isEmpty()) {
      if (!judged.isEmpty()) {
        contest.note("The output changes from run to run, so it was not compared.");
      }
      return;
    }
    int most = votes.entrySet().stream().mapToInt(Multiset.Entry::getCount).max().orElseThrow();
    List<HashCode> commonest =
        votes.elementSet().stream().filter(o -> votes.count(o) == most).toList();
    for (Trial trial : judged) {
      if (!isSteady(trial)) {
        disqualify(trial, "its output changes from run to run, and another's does not");
      } else if (commonest.size() > 1 || !outputsOf(trial).contains(commonest.getFirst())) {
        disqualify(trial, "its output differs from the others'");
      }
    }
  }

  private Multiset<HashCode> outputsOf(Trial trial) {
    return outputs.getOrDefault(trial, HashMultiset.create());
  }

  private boolean isSteady(Trial trial) {
    return outputsOf(trial).elementSet().size() == 1;
  }

  private static void disqualify(Trial trial, String why) {
    trial.disqualify(new Fault(Fault.Kind.DIFFERS, why + " (see --ignore-output)"));
  }
}
