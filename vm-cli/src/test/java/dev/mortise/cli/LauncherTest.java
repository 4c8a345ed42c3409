package dev.mortise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.cli.process.Command;
import dev.mortise.cli.process.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher scripts, in a small tree with stand-ins for Maven and the JDK. */
class LauncherTest {
  @TempDir Path folder;
  private Path root;
  private Path source;

  @BeforeEach
  void layOutATree() throws IOException {
    root = folder.toRealPath().resolve("a checkout");
    for (String script :
        List.of(
            "mortise",
            "bin/java",
            "bin/mortise",
            "bin/find-jdk",
            "bin/make-image",
            "bin/start",
            "bin/host.options",
            "bin/host.directives")) {
      Files.createDirectories(root.resolve(script).getParent());
      Files.copy(
          Path.of("..", script),
          root.resolve(script),
          StandardCopyOption.COPY_ATTRIBUTES,
          LinkOption.NOFOLLOW_LINKS);
    }
    write(root.resolve("pom.xml"), "");
    write(root.resolve("vm-cli/pom.xml"), "");
    source = write(root.resolve("vm-cli/src/main/Source"), "one");
    write(folder.resolve("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
    write(folder.resolve("jdk/bin/javac"), "");
    write(
        folder.resolve("jdk/bin/java"),
        """
        #!/bin/sh
        case "$*" in *AOTCacheOutput*) exec touch training.aot ;; esac
        while [ "$1" != -jar ]; do shift; done
        cat "$2"
        shift 2
        printf '|%s' "$@"
        exit 7
        """);
    write(
        folder.resolve("path/mvn"),
        """
        #!/bin/sh
        cd "$(dirname "$3")/vm-cli"
        echo built >>../builds
        if grep -q broken src/main/Source; then echo '[ERROR] it is broken'; exit 1; fi
        sleep 0.2
        mkdir -p target/quick/lib
        touch target/quick/lib/a.jar
        cp src/main/Source target/quick/mortise.jar
        """);
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }

  private Command launch(Path launcher) {
    return Command.of(launcher)
        .environment("MORTISE_JDK", folder.resolve("jdk"))
        .environment("PATH", folder.resolve("path") + ":" + System.getenv("PATH"));
  }

  private Command mortise() {
    return launch(root.resolve("mortise")).with("x");
  }

  private int builds() throws IOException {
    return Files.readAllLines(root.resolve("builds")).size();
  }

  @Test
  void buildsOnFirstUseAndAfterAChangeOnly() throws IOException {
    assertThat(mortise().run().err()).startsWith("mortise: building");
    assertThat(mortise().run()).isEqualTo(new Outcome(7, "one|x", ""));
    assertThat(builds()).isOne();

    Files.writeString(source, "two");
    assertThat(mortise().run().out()).isEqualTo("two|x");
  }

  @Test
  void launchersThatStartTogetherBuildOnce() throws IOException {
    List<Command.Running> all = Stream.generate(() -> mortise().start()).limit(3).toList();

    assertThat(all).extracting(running -> running.await().out()).containsOnly("one|x");
    assertThat(builds()).isOne();
  }

  @Test
  void worksThroughSymbolicLinks() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("java"), Path.of("a checkout/bin/java"));

    assertThat(launch(link).with("a b", "*").run().out()).isEqualTo("one|run|a b|*");
  }

  @Test
  void aFailedBuildIsShownAndNoOldBuildRuns() throws IOException {
    assertThat(mortise().run().out()).isEqualTo("one|x");
    Files.writeString(source, "broken");

    Outcome outcome = mortise().run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("it is broken", "the build failed");
  }

  @Test
  void anotherJdkIsRefused() throws IOException {
    write(folder.resolve("jdk/release"), "JAVA_VERSION=\"17.0.2\"\n");

    Outcome outcome = mortise().run();

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).hasLineCount(1).contains("not a JDK 25");
  }
}
