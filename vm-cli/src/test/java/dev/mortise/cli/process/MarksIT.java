package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.Mortise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Programs that read their own mark words print what HotSpot does in the matching mode. The traces
 * {@code NAME.STRATEGY.txt} are recorded, since no JDK 25 has biased locking: {@code biased} on
 * OpenJDK 17, and the others on OpenJDK 25 with {@code -XX:LockingMode}.
 */
class MarksIT {
  static List<Arguments> traces() throws IOException {
    List<Arguments> traces = new ArrayList<>();
    for (TestProgram program : TestProgram.in("marks")) {
      for (String lock : Mortise.lockNames()) {
        Path trace = TestProgram.ROOT.resolve("marks/" + program.name() + "." + lock + ".txt");
        if (Files.exists(trace)) {
          traces.add(Arguments.of(program, lock, trace));
        }
      }
    }
    return traces;
  }

  @ParameterizedTest(name = "{0} --lock={1}")
  @MethodSource("traces")
  void marksChangeAsInHotSpot(TestProgram program, String lock, Path trace) throws IOException {
    assertThat(Packaged.mortise("run", "--lock=" + lock, program.arguments()).succeed())
        .as("%s under %s", program, lock)
        .isEqualTo(Files.readString(trace));
  }
}
