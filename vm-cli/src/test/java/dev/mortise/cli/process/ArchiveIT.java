package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive works wherever it is unpacked, and writes only to the user's cache. */
class ArchiveIT {
  private static final String NAME = "mortise-" + System.getProperty("mortise.version");

  @TempDir Path folder;

  private Command user(Object... words) {
    return Command.of(words)
        .in(folder)
        .environment("MORTISE_JDK", System.getProperty("java.home"))
        .environment("XDG_CACHE_HOME", folder.resolve("a cache"));
  }

  private Path link(String name, Path target) throws IOException {
    return Files.createSymbolicLink(folder.resolve(name), target);
  }

  /** JUnit would warn of each of the cache's many links to the JDK. */
  @AfterEach
  void deleteTheCache() {
    user("rm", "-rf", "a cache").succeed();
  }

  @Test
  void runsReadOnlyThroughALinkFromAPathWithSpaces() throws IOException {
    Path parent = Files.createDirectory(folder.resolve("my tools"));
    Path root = parent.resolve(NAME);
    user("tar", "-xzf", Packaged.BUILD.resolve(NAME + "-bin.tar.gz"), "-C", parent).succeed();
    user("chmod", "-R", "a-w", root).succeed();
    Command listing = user("find", root, "-printf", "%p %C@\\n");
    String unpacked = listing.succeed();
    Path mortise = link("mortise", root.resolve("bin/mortise"));
    Files.writeString(folder.resolve("Hi.java"), "void main() { IO.println(\"hi\"); }");

    Outcome refused = user(mortise, "--version").environment("XDG_CACHE_HOME", "/dev/null").run();
    assertThat(refused.exitCode()).isOne();
    assertThat(refused.err()).hasLineCount(1).contains("XDG_CACHE_HOME");

    Outcome compared =
        user(
                mortise,
                "compare",
                "--runs=2",
                "--locks=biased,heavyweight",
                "--gc=semispace",
                "Hi.java")
            .run();
    assertThat(compared.exitCode()).as(compared.err()).isZero();
    assertThat(compared.out()).contains("biased", "heavyweight");
    assertThat(folder.resolve("a cache")).isDirectoryRecursivelyContaining("glob:**/mortise.aot");

    Outcome version = user(link("java", root.resolve("bin/java")), "--version").run();
    assertThat(version.out()).contains("Mortise VM");
    assertThat(version.err()).as("the cache is made once").isEmpty();

    String complete =
        """
        source "$0"
        COMP_WORDS=(mortise run --lock hea) COMP_CWORD=3 COMP_LINE='mortise run --lock hea'
        _complete_mortise
        echo "${COMPREPLY[@]}"
        COMP_WORDS=(mortise run --header com) COMP_LINE='mortise run --header com'
        _complete_mortise
        echo "${COMPREPLY[@]}"
        """;
    assertThat(
            user("bash", "-c", complete, root.resolve("share/bash-completion/completions/mortise"))
                .succeed())
        .contains("heavyweight", "compact");
    assertThat(listing.succeed()).isEqualTo(unpacked);
  }
}
