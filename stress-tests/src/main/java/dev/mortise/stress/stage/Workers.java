package dev.mortise.stress.stage;

import dev.mortise.stress.guest.GuestWorker;
import dev.mortise.stress.kit.Subject;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.JCStressTest;

/**
 * The command lines of worker processes.
 *
 * @param mortise the command that starts Mortise; needed only by the stages that run guest code
 * @param tests a jar of the user's JCStress tests
 */
public record Workers(List<Path> plugins, Optional<String> mortise, Optional<Path> tests) {
  private static final List<String> HOST_FLAGS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-XX:-CreateCoredumpOnCrash",
          "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
          "--enable-native-access=ALL-UNNAMED",
          "-Dguice_bytecode_gen_option=DISABLED");

  /** However short the run, its first stride gets the actors compiled. */
  private static final List<String> COMPILER_FLAGS =
      List.of("-Dmortise.compiler.synchronous=true", "-Dmortise.compiler.threshold=500");

  /** A short search never earns back the time of the optimising compiler. */
  private static final List<String> LINCHECK_FLAGS =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:ActiveProcessorCount=1", // one thread runs at a time, so the others must not spin
          "-XX:+EnableDynamicAgentLoading",
          "-Djdk.attach.allowAttachSelf=true",
          "--sun-misc-unsafe-memory-access=allow");

  /**
   * All but the worker's arguments. Paths are absolute, since a worker runs in a scratch folder.
   */
  List<String> command(String lock, Stage stage) {
    return stage.isGuest() ? guest(lock, stage) : host(lock, stage);
  }

  private List<String> host(String lock, Stage stage) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(HOST_FLAGS);
    if (stage == Stage.MODEL) {
      command.addAll(LINCHECK_FLAGS);
    }
    command.add("-D" + HostWorker.STAGE_PROPERTY + "=" + stage.name());
    command.add("-D" + Subject.LOCK_PROPERTY + "=" + lock);

    String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
    // Lincheck finds classes by name, so plug-ins can have no loaders of their own here.
    Stream<Path> classPath = Stream.concat(Stream.of(entries).map(Path::of), plugins.stream());
    command.add("--class-path=" + join(classPath, File.pathSeparator));
    command.add(HostWorker.class.getName());
    return command;
  }

  private List<String> guest(String lock, Stage stage) {
    List<String> command = new ArrayList<>(List.of(mortise.orElseThrow(), "run", "--lock=" + lock));
    plugins.forEach(jar -> command.add("--plugin=" + jar.toAbsolutePath()));
    command.addAll(stage == Stage.INTERPRETED ? List.of("-Xint") : COMPILER_FLAGS);
    // The user's jar is first, so that its list of tests hides Mortise's.
    Stream<Path> own = Stream.of(GuestWorker.class, JCStressTest.class).map(Workers::homeOf);
    command.add("--class-path=" + join(Stream.concat(tests.stream(), own), File.pathSeparator));
    command.add(GuestWorker.class.getName());
    return command;
  }

  private static String join(Stream<Path> paths, String separator) {
    return paths
        .map(path -> path.toAbsolutePath().toString())
        .collect(Collectors.joining(separator));
  }

  private static Path homeOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException("cannot locate " + type, e);
    }
  }
}
