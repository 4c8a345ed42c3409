package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * One source file under {@code src/test/resources/programs}. It may open with {@code // options:
 * -Xmx32m} (VM options), {@code // deps: group:artifact:version ...} (libraries) and {@code //
 * locks: all}.
 */
final class TestProgram {
  static final Path ROOT = Path.of("src/test/resources/programs").toAbsolutePath();

  private final Path source;
  private final Supplier<List<String>> arguments = Suppliers.memoize(this::compile);
  private final Supplier<Outcome> onHotSpot =
      Suppliers.memoize(() -> Command.jdk("java").with(arguments()).run());

  TestProgram(Path source) {
    this.source = source;
  }

  static List<TestProgram> in(String folder) throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
      return files
          .filter(file -> file.toString().endsWith(".java"))
          .sorted()
          .map(TestProgram::new)
          .toList();
    }
  }

  String name() {
    return source.getFileName().toString().replace(".java", "");
  }

  String folder() {
    return source.getParent().getFileName().toString();
  }

  /** What follows {@code java} on the command line. */
  List<String> arguments() {
    return arguments.get();
  }

  boolean wantsEveryLock() {
    return header("locks").contains("all");
  }

  Outcome onHotSpot() {
    return onHotSpot.get();
  }

  private List<String> compile() {
    Path classes = Packaged.BUILD.resolve("programs").resolve(folder()).resolve(name());
    List<String> entries = new ArrayList<>(List.of(classes.toString()));
    header("deps").forEach(coordinates -> entries.add(library(coordinates).toString()));
    String classPath = String.join(File.pathSeparator, entries);
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-nowarn",
                "-XDignore.symbol.file",
                "-XDsuppressNotes",
                "-proc:none",
                "-Xprefer:source",
                "-cp",
                classPath,
                "-sourcepath",
                source.getParent().toString(),
                "-d",
                classes.toString(),
                source.toString());
    assertThat(status).as("javac's status for %s", source).isZero();
    List<String> words = new ArrayList<>(header("options"));
    words.addAll(List.of("-cp", classPath, name()));
    return words;
  }

  private List<String> header(String key) {
    String prefix = "// " + key + ":";
    try {
      return Files.readAllLines(source).stream()
          .filter(line -> line.startsWith(prefix))
          .flatMap(line -> Stream.of(line.substring(prefix.length()).split("\\s+")))
          .filter(word -> !word.isEmpty())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A jar from the local Maven repository; coordinates may end in {@code :jar:classifier}. */
  static Path library(String coordinates) {
    String[] parts = coordinates.split(":", -1);
    String repository = System.getProperty("maven.repository");
    String file = parts[1] + "-" + parts[2] + (parts.length > 4 ? "-" + parts[4] : "") + ".jar";
    Path jar = Path.of(repository, parts[0].replace('.', '/'), parts[1], parts[2], file);
    if (!Files.exists(jar)) {
      Command.of(
              "mvn",
              "-B",
              "-N",
              "dependency:get",
              "-Dtransitive=false",
              "-Dartifact=" + coordinates,
              "-Dmaven.repo.local=" + repository)
          .in(Path.of(".."))
          .succeed();
    }
    return jar;
  }

  @Override
  public String toString() {
    return folder() + "/" + name();
  }
}
