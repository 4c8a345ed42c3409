package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code run} as a stand-in for {@code java}. */
class RunIT {
  @TempDir static Path temporary;
  private static Path folder;

  @BeforeAll
  static void buildTheProgramInEachForm() throws IOException {
    folder = Files.createDirectories(temporary.resolve("a folder"));
    Files.createDirectories(folder.resolve("lib"));
    Files.createDirectories(folder.resolve("app"));
    Files.writeString(folder.resolve("module-info.java"), "module app {}");
    Files.writeString(
        folder.resolve("app/Echo.java"),
        """
        package app;

        public class Echo {
          public static void main(String[] arguments) throws Exception {
            System.out.println(java.util.List.of(arguments));
            System.out.println(System.getProperty("x"));
            System.out.println(System.getProperty("java.class.path"));
            System.out.println(Echo.class.getModule().getName());
            System.out.println(Echo.class.desiredAssertionStatus());
            System.out.println(String.class.getDeclaredField("value").trySetAccessible());
            System.in.transferTo(System.out);
            System.exit(3);
          }
        }
        """);
    Files.writeString(
        folder.resolve("options"), "# The program\r\n-cp classes \"-Dx=a b\"\r\napp.Echo one\r\n");
    Files.writeString(folder.resolve("broken.jar"), "not a jar");
    Command.jdk("javac")
        .with("-d", "classes", "module-info.java", "app/Echo.java")
        .in(folder)
        .succeed();
    Command.jdk("jar")
        .with("cfe", "lib/app.jar", "app.Echo", "-C", "classes", ".")
        .in(folder)
        .succeed();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-ea:app... -Dx=1 -cp absent:lib/* app.Echo -ea @two",
        "--add-opens java.base/java.lang=ALL-UNNAMED -Xss2m -Xms8m -jar lib/app.jar one",
        "-p lib --add-opens=java.base/java.lang=app -m app",
        "-XX:+UseG1GC @options two"
      })
  void takesWhatJavaTakes(String line) {
    List<String> arguments = List.of(line.split(" "));

    Outcome expected = Command.jdk("java").with(arguments).in(folder).input("typed\n").run();

    assertThat(expected.exitCode()).isEqualTo(3);
    assertThat(mortise("run", arguments).in(folder).input("typed\n").run()).isEqualTo(expected);
  }

  @Test
  void runsASourceFileUnderAPathWithAccentsInTheCLocale() {
    // The shell makes the path, so that the test does not depend on its own JVM's locale.
    String script =
        """
        name=$(printf 'caf\\303\\251') && mkdir "$name" &&
        echo 'void main() { IO.println("compact"); }' >"$name/Compact.java" &&
        "$0" run "$name/Compact.java"; status=$?; rm -r "$name"; exit $status
        """;

    assertThat(Packaged.viaShell(script).in(folder).environment("LC_ALL", "C").run())
        .isEqualTo(new Outcome(0, "compact\n", ""));
  }

  @Test
  void theGuestsJavaHomeStartsMortiseWithTheSameStrategy() throws IOException {
    Path source =
        Files.writeString(
            temporary.resolve("Home.java"),
            "void main() { IO.print(System.getProperty(\"java.home\")); }");

    String home = mortise("run", "-XX:LockingMode=0", source).succeed();

    assertThat(Command.of(home + "/bin/java", "-version").run().err())
        .startsWith("openjdk version \"25")
        .contains("Mortise VM for OpenJDK", "heavyweight locking");
  }

  @Test
  void bootsThoughEveryHundredthAllocationCollects() {
    assertThat(
            mortise("run", "--gc-stress=100", "-cp", "classes", "app.Echo", "up")
                .in(folder)
                .run()
                .out())
        .startsWith("[up]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run                       | 2 | name a class
          run --lock=nope Main      | 2 | unknown lock strategy 'nope'; choose from
          run -XX:+Nope Main        | 2 | unsupported VM option -XX:+Nope
          run -Xmx900t Main         | 2 | heap
          run Absent.java           | 1 | Absent.java: no such file
          run -jar absent.jar       | 1 | cannot find the jar absent.jar
          run -jar broken.jar       | 1 | broken.jar
          nope                      | 2 | unknown command 'nope'
          compare --locks=nope      | 2 | unknown lock strategy 'nope'
          compare --workloads=nope  | 2 | unknown workload 'nope'
          compare --nope            | 2 | unknown option --nope
          compare --runs=many       | 2 | --runs
          compare --runs=0          | 2 | --runs must be from 1
          compare --threads=2 Main  | 2 | do not apply to a program
          compare --lock=biased     | 2 | --locks
          compare --csv=no/such.csv | 1 | cannot write no/such.csv
          compare --locks=biased No | 1 | Could not find or load main class No
          """)
  void aMistakeGetsOneClearLine(String line, int exitCode, String message) {
    Outcome outcome = mortise(List.of(line.split(" "))).in(folder).run();

    assertThat(outcome.err()).hasLineCount(1).contains(message);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aMissingClassIsReportedInJavasWords() {
    assertThat(mortise("run", "Absent").in(folder).run())
        .isEqualTo(Command.jdk("java").with("Absent").in(folder).run());
  }
}
