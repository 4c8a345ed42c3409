package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.Mortise;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each program prints on Mortise what it prints on HotSpot, and exits with the same code.
 *
 * <p>A program runs once, with the strategy and the mode changing from one program to the next.
 * {@code -Pmatrix} runs every combination, and {@code -Dprograms=REGEX} picks programs by their
 * {@code folder/Name}.
 */
class ProgramsIT {
  private static final List<String> BOTH_TIERS = List.of("-Xmixed", "-Xint");
  private static final List<String> ALL_MODES =
      List.of("-Xmixed", "-Xint", "-Xcomp", "--gc-stress=10000");

  /** The folders that are tested. Every source file in them is a test. */
  private static final List<Folder> FOLDERS =
      List.of(
          new Folder("core", ALL_MODES),
          new Folder("locks", ALL_MODES),
          new Folder("jvm", BOTH_TIERS),
          new Folder("gc", BOTH_TIERS),
          new Folder("tiers", BOTH_TIERS),
          new Folder("platform", BOTH_TIERS),
          new Folder("real", List.of("-Xmixed")));

  /** All but the slower of the real programs, which are left to the matrix. */
  private static final String EVERYDAY = "^(?!real/)|H2|Javac|Jol";

  private record Folder(String name, List<String> modes) {}

  static List<Arguments> runs() throws IOException {
    List<String> locks = List.copyOf(Mortise.lockNames());
    List<Arguments> runs = new ArrayList<>();
    boolean matrix = Boolean.getBoolean("programs.matrix");
    int turn = 0;
    for (Folder folder : FOLDERS) {
      List<String> modes = folder.modes();
      for (TestProgram program : TestProgram.in(folder.name())) {
        turn++;
        if (!Pattern.compile(System.getProperty("programs", matrix ? "" : EVERYDAY))
            .matcher(program.toString())
            .find()) {
          continue;
        }
        if (matrix) {
          locks.forEach(lock -> modes.forEach(mode -> runs.add(Arguments.of(program, lock, mode))));
        } else {
          // The strategy slips by one each time round, so it does not keep step with the mode.
          String lock = locks.get((turn + turn / (locks.size() * modes.size())) % locks.size());
          runs.add(Arguments.of(program, lock, modes.get(turn % modes.size())));
        }
      }
    }
    return runs;
  }

  @ParameterizedTest(name = "{0} --lock={1} {2}")
  @MethodSource("runs")
  void behavesAsOnHotSpot(TestProgram program, String lock, String mode) {
    Outcome expected = program.onHotSpot();
    assertThat(expected.out()).as("%s on HotSpot: %s", program, expected.err()).isNotEmpty();

    Outcome actual = Packaged.mortise("run", "--lock=" + lock, mode, program.arguments()).run();

    String run = "%s --lock=%s %s%n%s".formatted(program, lock, mode, actual.err());
    assertThat(actual.out()).as(() -> run).isEqualTo(expected.out());
    assertThat(actual.exitCode()).as(() -> run).isEqualTo(expected.exitCode());
  }
}
