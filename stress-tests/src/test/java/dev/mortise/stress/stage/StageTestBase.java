package dev.mortise.stress.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Module;
import dev.mortise.stress.broken.BrokenModule;
import dev.mortise.stress.check.Verdict;
import dev.mortise.sync.SyncModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** Runs stages. Workers have time-outs of their own. {@code -Psoak} gives each stage minutes. */
abstract class StageTestBase {
  private static final int TIME_FACTOR = Integer.getInteger("mortise.stress.factor", 1);

  @TempDir Path folder;

  static Collection<String> strategies() {
    return SyncModule.builtInNames();
  }

  void assertAllPass(String lock, Stage stage, int seconds) throws Exception {
    List<Verdict> verdicts = run(lock, stage, stage.checks(), seconds * TIME_FACTOR);

    assertThat(verdicts).filteredOn(verdict -> !verdict.passed()).isEmpty();
    assertThat(verdicts).extracting(Verdict::check).isEqualTo(stage.checks());
  }

  List<Verdict> run(String lock, Stage stage, List<String> checks, int seconds) throws Exception {
    return new StageRun(lock, stage, checks, true)
        .run(workers(), Duration.ofSeconds(seconds), folder, _ -> {});
  }

  Workers workers() throws IOException {
    Path jar = folder.resolve("broken strategies.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + Module.class.getName()));
      out.write(BrokenModule.class.getName().getBytes(UTF_8));
    }
    return new Workers(List.of(jar), Optional.empty(), Optional.empty());
  }
}
