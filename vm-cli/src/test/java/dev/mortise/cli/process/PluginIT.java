package dev.mortise.cli.process;

import static dev.mortise.cli.process.Packaged.mortise;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example plug-in, compiled against the packaged Mortise. */
class PluginIT {
  private static final Path EXAMPLE = Path.of("../examples/ticket-lock").toAbsolutePath();
  private static final Path SOURCES = EXAMPLE.resolve("src/main/java/example/ticket");
  private static final Path JAR = Packaged.BUILD.resolve("ticket lock.jar");
  private static final String PLUGIN = "--plugin=" + JAR;

  @TempDir Path folder;

  @BeforeAll
  static void build(@TempDir Path classes) throws IOException {
    try (Stream<Path> sources = Files.list(SOURCES)) {
      Command.jdk("javac")
          .with(
              "-proc:none",
              "-cp",
              Packaged.BUILD.resolve("mortise.jar"),
              "-d",
              classes,
              sources.toList())
          .succeed();
    }
    Command.jdk("jar")
        .with("cf", JAR, "-C", classes, ".", "-C", EXAMPLE.resolve("src/main/resources"), ".")
        .succeed();
  }

  @Test
  void runUsesItsStrategyNativeAndListener() {
    assertThat(mortise("run", PLUGIN, "--lock=ticket", EXAMPLE.resolve("Demo.java")).succeed())
        .isEqualTo("wait inflated the lock: true\n");
  }

  @Test
  void compareListsItsStrategy() {
    assertThat(
            mortise("compare", PLUGIN, "--locks=ticket", "--runs=1", EXAMPLE.resolve("Demo.java"))
                .succeed())
        .contains("ticket");
  }

  @Test
  void exploreRunsOnItsStrategyAndRepeatsThePlugInForTheReplay() {
    Outcome outcome =
        mortise("explore", PLUGIN, "--lock=ticket", EXAMPLE.resolveSibling("Deadlock.java")).run();

    assertThat(outcome.err()).contains("Failure: deadlock", "--lock=ticket '" + PLUGIN + "'");
    assertThat(outcome.exitCode()).isOne();
  }

  @Test
  void stressPassesIt() {
    assertThat(mortise("stress", PLUGIN, "--lock=ticket", "--time=12s").succeed())
        .contains("ticket")
        .doesNotContain("skipped");
  }

  @Test
  void aDuplicateNameIsOneMessage() {
    assertRefused(mortise("run", PLUGIN, PLUGIN, "-version"), "'ticket' is already defined by");
  }

  @Test
  void aFailingModuleIsOneMessage() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Failing.java"),
            """
            public class Failing extends com.google.inject.AbstractModule {
              protected void configure() { throw new IllegalStateException("out of order"); }
            }
            """);
    Command.jdk("javac")
        .with("-proc:none", "-cp", Packaged.BUILD.resolve("mortise.jar"), source)
        .succeed();
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve("com.google.inject.Module"), "Failing");
    Command.jdk("jar").in(folder).with("cf", "failing.jar", "Failing.class", "META-INF").succeed();

    assertRefused(mortise("stress", "--plugin=" + folder.resolve("failing.jar")), "out of order");
  }

  @Test
  void aJarWithNoModuleIsOneMessage() {
    assertRefused(
        mortise("compare", "--plugin=" + Packaged.BUILD.resolve("mortise.jar")), "names no module");
  }

  @Test
  void theTutorialShowsTheExample() throws IOException {
    String tutorial = Files.readString(Path.of("../docs/write-a-lock-strategy.md"));
    for (String name : List.of("TicketMutex", "TicketPlugin", "DemoNatives", "InflationCounter")) {
      String source = Files.readString(SOURCES.resolve(name + ".java"));
      assertThat(tutorial).contains(source.substring(source.indexOf("/**")));
    }
  }

  private static void assertRefused(Command command, String message) {
    Outcome outcome = command.run();
    assertThat(outcome.err()).contains(message).hasLineCount(1);
    assertThat(outcome.exitCode()).isEqualTo(2);
  }
}
