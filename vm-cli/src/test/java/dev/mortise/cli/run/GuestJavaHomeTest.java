package dev.mortise.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestJavaHomeTest {
  @TempDir Path folder;
  private Path jdk;

  @BeforeEach
  void layOutAJdk() throws IOException {
    jdk = folder.resolve("jdk");
    for (String entry : List.of("lib", "conf", "release", "bin/java", "bin/javac")) {
      Files.createDirectories(jdk.resolve(entry));
    }
  }

  private Path home(Path cache, String script, String lock) {
    return new GuestJavaHome(cache, jdk, script, lock, List.of()).path();
  }

  @Test
  void itsJavaStartsTheSameBuildWithTheSameStrategy() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("it's $here"), "#!/bin/sh\necho \"$MORTISE_LOCK|$1|$2\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();

    Path home = home(folder, script.toString(), "fair");

    assertThat(Command.of(home.resolve("bin/java"), "a b").succeed()).isEqualTo("fair|run|a b\n");
    for (String shared : List.of("lib", "conf", "release", "bin/javac")) {
      assertThat(home.resolve(shared).toRealPath()).isEqualTo(jdk.resolve(shared).toRealPath());
    }
  }

  @Test
  void vmsThatStartTogetherShareOneAndOtherBuildsDoNot() {
    List<Path> homes =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(_ -> home(folder, "/a", "fair"))
            .distinct()
            .toList();

    assertThat(homes).hasSize(1).doesNotContain(home(folder, "/b", "fair"));
  }

  @Test
  void anUnusableCacheFolderIsNamed() throws IOException {
    Path notAFolder = Files.createFile(folder.resolve("file"));

    assertThatThrownBy(() -> home(notAFolder, "/a", "fair"))
        .isInstanceOf(LaunchException.class)
        .hasMessageContainingAll(notAFolder.toString(), "XDG_CACHE_HOME");
  }
}
