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
 * <p>A program runs once, with the strategy, the mode and the object model changing from one
 * program to the next; one that tests how locks are compiled runs under each strategy. {@code
 * -Pmatrix} runs every combination, and {@code -Dprograms=REGEX} picks programs by their {@code
 * folder/Name}.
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

  /** The default model comes first. */
  private static final List<Model> MODELS =
      List.of(
          new Model("--header=classic64", List.copyOf(Mortise.lockNames())),
          new Model("--header=wide", List.copyOf(Mortise.lockNames())),
          new Model(
              "--header=classic32",
              List.of("biased", "fair", "heavyweight", "lightweight", "lock-stack")),
          new Model("--header=compact", List.of("heavyweight", "lock-stack")),
          new Model("--references=handle", List.copyOf(Mortise.lockNames())));

  /** These print offsets, sizes or layout flags, which HotSpot has for the default model. */
  private static final Pattern SHOWS_LAYOUT = Pattern.compile("Jol|ManagementBeans");

  private record Folder(String name, List<String> modes) {}

  private record Model(String option, List<String> locks) {}

  static List<Arguments> runs() throws IOException {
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
        List<Model> models =
            SHOWS_LAYOUT.matcher(program.toString()).find() ? MODELS.subList(0, 1) : MODELS;
        if (matrix) {
          for (Model model : models) {
            for (String lock : model.locks()) {
              modes.forEach(mode -> runs.add(Arguments.of(program, lock, mode, model.option())));
            }
          }
        } else if (program.wantsEveryLock()) {
          Model model = models.getFirst();
          model
              .locks()
              .forEach(lock -> runs.add(Arguments.of(program, lock, "-Xmixed", model.option())));
        } else {
          // Two programs in three keep the default model. The rest take the others in turn.
          Model model =
              turn % 3 == 0 && models.size() > 1
                  ? models.get(1 + turn / 3 % (models.size() - 1))
                  : models.getFirst();
          List<String> locks = model.locks();
          // The strategy slips by one each time round, so it does not keep step with the mode.
          String lock = locks.get((turn + turn / (locks.size() * modes.size())) % locks.size());
          runs.add(
              Arguments.of(
                  program, lock, modes.get((turn + turn / 12) % modes.size()), model.option()));
        }
      }
    }
    return runs;
  }

  @ParameterizedTest(name = "{0} --lock={1} {2} {3}")
  @MethodSource("runs")
  void behavesAsOnHotSpot(TestProgram program, String lock, String mode, String model) {
    Outcome expected = program.onHotSpot();
    assertThat(expected.out()).as("%s on HotSpot: %s", program, expected.err()).isNotEmpty();

    Outcome actual =
        Packaged.mortise("run", "--lock=" + lock, mode, model, program.arguments()).run();

    String run = "%s --lock=%s %s %s%n%s".formatted(program, lock, mode, model, actual.err());
    assertThat(actual.out()).as(() -> run).isEqualTo(expected.out());
    assertThat(actual.exitCode()).as(() -> run).isEqualTo(expected.exitCode());
  }
}
