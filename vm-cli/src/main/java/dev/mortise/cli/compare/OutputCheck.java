package dev.mortise.cli.compare;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.mortise.cli.compare.result.Contest;
import dev.mortise.cli.compare.result.Fault;
import dev.mortise.cli.compare.result.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the contenders under which a program printed something else. The right output is taken to
 * be the one that most contenders print on all their runs; in a tie, none can be trusted.
 *
 * <p>An output is a file in the scratch folder, named after its hash. Those that differ are copied
 * to a folder that outlasts the comparison, since a rare one may never come again.
 */
final class OutputCheck {
  private final Path scratch;
  private final Map<Trial, Multiset<Path>> outputs = new HashMap<>();
  private @Nullable Path kept;

  OutputCheck(Path scratch) {
    this.scratch = scratch;
  }

  /** Takes the file away. */
  void add(Trial trial, Path output) throws IOException {
    Path named = scratch.resolve(MoreFiles.asByteSource(output).hash(Hashing.sha256()).toString());
    Files.move(output, named, StandardCopyOption.REPLACE_EXISTING);
    outputs.computeIfAbsent(trial, _ -> LinkedHashMultiset.create()).add(named);
  }

  void judge(Contest contest) throws IOException {
    // One run cannot show whether the output varies by itself.
    List<Trial> judged =
        contest.turnsIn(0).stream().filter(trial -> outputsOf(trial).size() > 1).toList();
    Multiset<Path> votes = LinkedHashMultiset.create();
    judged.stream().filter(this::isSteady).forEach(t -> votes.addAll(outputsOf(t).elementSet()));
    if (votes.isEmpty()) {
      if (!judged.isEmpty()) {
        List<Path> varied = List.copyOf(outputsOf(judged.getFirst()).elementSet());
        contest.note(
            "The output changes from run to run, so it was not compared: "
                + Difference.between(varied.get(1), varied.get(0)).describe("an earlier run")
                + ".");
      }
      return;
    }
    int most = votes.entrySet().stream().mapToInt(Multiset.Entry::getCount).max().orElseThrow();
    List<Path> commonest = votes.elementSet().stream().filter(o -> votes.count(o) == most).toList();
    for (Trial trial : judged) {
      for (Path usual : commonest) {
        if (outputsOf(trial).count(usual) < outputsOf(trial).size()) {
          Trial witness =
              judged.stream()
                  .filter(other -> isSteady(other) && outputsOf(other).contains(usual))
                  .findFirst()
                  .orElseThrow();
          disqualify(trial, witness, usual);
          break;
        }
      }
    }
    if (kept != null) {
      contest.note("The outputs are kept in " + kept + ".");
      contest.note("A race in the program can cause this too; --ignore-output ranks them all.");
    }
  }

  private Multiset<Path> outputsOf(Trial trial) {
    return outputs.getOrDefault(trial, HashMultiset.create());
  }

  private boolean isSteady(Trial trial) {
    return outputsOf(trial).elementSet().size() == 1;
  }

  /** The witness printed the usual output on all its runs. */
  private void disqualify(Trial trial, Trial witness, Path usual) throws IOException {
    Multiset<Path> own = outputsOf(trial);
    Path odd = own.stream().filter(output -> !output.equals(usual)).findFirst().orElseThrow();
    keep(trial);
    keep(witness);
    String detail =
        "%d of its %d runs printed something else: %s"
            .formatted(
                own.size() - own.count(usual),
                own.size(),
                Difference.between(odd, usual).describe(witness.contender().name()));
    trial.disqualify(new Fault(Fault.Kind.DIFFERS, detail));
  }

  /** Copies each distinct output of the trial, as {@code biased-1.txt} and so on. */
  private void keep(Trial trial) throws IOException {
    if (kept == null) {
      kept = Files.createTempDirectory(scratch.resolveSibling(""), "mortise-outputs-");
    }
    String name = trial.contender().name().replaceAll("[^\\w.-]", "_");
    int number = 0;
    for (Path output : outputsOf(trial).elementSet()) {
      Path copy = kept.resolve(name + "-" + ++number + ".txt");
      Files.copy(output, copy, StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
