package dev.mortise.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceProgramTest {
  @TempDir Path folder;

  private Path write(String name, String source) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, source);
  }

  private static PreparedProgram prepare(String... arguments) {
    JavaCommand command = JavaCommand.parse(List.of(arguments), Map.of());
    return PreparedProgram.of(command, command.target().orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Compact.java | void main() {}                                        | Compact
          Any.java     | public class First { void main() {} } class Any {}    | First
          Second.java  | class First {} class Second { void main() {} }        | Second
          Stray.java   | package p.q; class Stray { void main() {} }           | p.q.Stray
          Marked.java  | \uFEFFclass Marked { void main() {} }                 | Marked
          """)
  void findsTheMainClass(String name, String source, String mainClass) throws IOException {
    try (PreparedProgram prepared = prepare(write(name, source).toString())) {
      assertThat(prepared.program().name()).isEqualTo(mainClass);
      assertThat(classesOf(prepared).resolve(mainClass.replace('.', '/') + ".class")).exists();
    }
  }

  @Test
  void compilesTheSourcesThatTheProgramUsesAndCleansUp() throws IOException {
    write("lib/Used.java", "package lib; public class Used {}");
    write("lib/Unused.java", "this is not Java");
    Path main =
        write("app/Main.java", "package app; class Main { void main() { new lib.Used(); } }");

    Path classes;
    try (PreparedProgram prepared = prepare(main.toString())) {
      classes = classesOf(prepared);
      assertThat(classes.resolve("lib/Used.class")).exists();
    }
    assertThat(classes).doesNotExist();
  }

  @Test
  void aScriptMayStartWithAnInterpreterLine() throws IOException {
    Path script = write("greet", "#!/usr/bin/java --source 25\nclass Greet { void main() {} }");

    try (PreparedProgram prepared = prepare("--source", "25", script.toString())) {
      assertThat(prepared.program().name()).isEqualTo("Greet");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "class Bad { int x = true; }, does not compile",
    "class {, does not compile",
    "'', declares no class"
  })
  void refusesWhatCannotRun(String source, String message) throws IOException {
    String file = write("Bad.java", source).toString();

    assertThatThrownBy(() -> prepare(file))
        .isInstanceOf(LaunchException.class)
        .hasMessageEndingWith(message);
  }

  private static Path classesOf(PreparedProgram prepared) {
    return prepared.compiled().orElseThrow().path();
  }
}
