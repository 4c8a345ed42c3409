package dev.mortise.cli.launch;

import dev.mortise.core.options.Program;
import dev.mortise.core.options.Program.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program that a VM can start: a source file has been compiled, and a jar is known to exist.
 *
 * @param compiled the folder of a source program's classes, which closing deletes
 */
public record PreparedProgram(Program program, String classPath, Optional<ScratchFolder> compiled)
    implements AutoCloseable {

  public static PreparedProgram of(JavaCommand command, Target target) {
    return switch (target.kind()) {
      case CLASS -> ready(Kind.CLASS, target, command.classPath());
      case MODULE -> ready(Kind.MODULE, target, command.classPath());
      case JAR -> {
        if (!Files.isRegularFile(Path.of(target.name()))) {
          throw LaunchException.failure("cannot find the jar " + target.name());
        }
        yield ready(Kind.JAR, target, target.name());
      }
      case SOURCE -> new SourceProgram(command, target).compile();
    };
  }

  private static PreparedProgram ready(Kind kind, Target target, String classPath) {
    return new PreparedProgram(
        new Program(kind, target.name(), target.arguments()), classPath, Optional.empty());
  }

  /** The system properties through which {@code java} tells its VM about the program. */
  public Map<String, String> properties() {
    List<String> words = new ArrayList<>(program.arguments());
    words.addFirst(program.name());
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("java.class.path", classPath);
    properties.put("sun.java.command", String.join(" ", words));
    properties.put("sun.java.launcher", "SUN_STANDARD");
    if (program.kind() == Kind.MODULE) {
      properties.put("jdk.module.main", program.name().split("/", 2)[0]);
    }
    return properties;
  }

  /** The end of a command line that starts this program in another process. */
  public List<String> launchArguments() {
    List<String> words = new ArrayList<>(List.of("--disable-@files", "-cp", classPath));
    if (program.kind() != Kind.CLASS) {
      words.add(program.kind() == Kind.JAR ? "-jar" : "-m");
    }
    words.add(program.name());
    words.addAll(program.arguments());
    return words;
  }

  @Override
  public void close() {
    if (compiled.isPresent()) {
      compiled.get().close();
    }
  }
}
