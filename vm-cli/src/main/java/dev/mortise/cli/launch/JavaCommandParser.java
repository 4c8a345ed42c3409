package dev.mortise.cli.launch;

import dev.mortise.cli.launch.JavaCommand.Action;
import dev.mortise.cli.launch.ReportOptions.Counting;
import dev.mortise.cli.launch.Target.Kind;
import dev.mortise.core.options.VmOptions;
import dev.mortise.heap.Layouts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads options up to the one that names the program. Written by hand: {@code java}'s grammar fits
 * no option library, and loading one would slow every start.
 */
final class JavaCommandParser {
  private final Arguments arguments;
  private final VmOptions.Builder vm = VmOptions.builder();
  private final GuestSettings settings = new GuestSettings(vm);
  private final LockChoice lock = new LockChoice();
  private final HeaderChoice header = new HeaderChoice();
  private final ToolOptions.Reader tools = new ToolOptions.Reader();
  private final List<String> javaOptions = new ArrayList<>();
  private final List<String> ownOptions = new ArrayList<>();
  private final List<Path> plugins = new ArrayList<>();
  private Action action = Action.RUN;
  private Counting counting = Counting.OFF;
  private String references = Layouts.DEFAULT_REFERENCES;
  private String classPath;
  private boolean jarFollows;
  private @Nullable String sourceRelease;
  private @Nullable Path reportFile;
  private @Nullable Target target;

  JavaCommandParser(List<String> typed, Map<String, String> environment) {
    List<String> all = ArgumentFile.split(environment.getOrDefault("MORTISE_JAVA_OPTIONS", ""));
    all.addAll(typed);
    arguments = new Arguments(all);
    classPath = environment.getOrDefault("CLASSPATH", "");
  }

  JavaCommand parse() {
    while (target == null && arguments.hasNext()) {
      String argument = arguments.next();
      if (argument.startsWith("-")) {
        option(argument);
      } else {
        target = new Target(kindOf(argument), argument, arguments.rest());
      }
    }
    if (jarFollows && target == null) {
      throw LaunchException.usage("-jar needs the path of a jar");
    }
    settings.finish();
    vm.header(header.header()).references(references);
    vm.inputArguments(javaOptions).countLocks(counting != Counting.OFF);
    return new JavaCommand(
        action,
        vm,
        lock.strategy(),
        header.header(),
        references,
        List.copyOf(javaOptions),
        List.copyOf(ownOptions),
        List.copyOf(plugins),
        ClassPath.expandWildcards(classPath),
        Optional.ofNullable(sourceRelease),
        new ReportOptions(Optional.ofNullable(reportFile), counting),
        tools.finish(),
        Optional.ofNullable(target));
  }

  private Kind kindOf(String name) {
    if (jarFollows) {
      return Kind.JAR;
    }
    return sourceRelease != null || name.endsWith(".java") ? Kind.SOURCE : Kind.CLASS;
  }

  private void option(String option) {
    switch (option) {
      case "-jar" -> jarFollows = true;
      case "-version" -> action = Action.VERSION_TO_ERROR;
      case "--version" -> action = Action.VERSION_TO_OUTPUT;
      case "-showversion" -> action = Action.SHOW_VERSION_AND_RUN;
      case "-h", "-?", "-help", "--help" -> action = Action.HELP;
      case "--disable-@files" -> arguments.stopExpandingFiles();
      case "--count-locks" -> counting = Counting.AT_EXIT;
      case "--count-locks=each-line" -> counting = Counting.EACH_LINE;
      default -> optionWithValue(option);
    }
  }

  private void optionWithValue(String option) {
    int equals = option.indexOf('=');
    String name = equals < 0 ? option : option.substring(0, equals);
    if (tools.accept(name, equals < 0 ? null : option.substring(equals + 1))) {
      return;
    }
    switch (name) {
      case "-cp", "-classpath", "--class-path", "-Djava.class.path" -> classPath = valueOf(option);
      case "-m", "--module" -> target = new Target(Kind.MODULE, valueOf(option), arguments.rest());
      case "-p" -> vmOption("--module-path=" + valueOf(option));
      case "--source" -> sourceRelease = valueOf(option);
      case "--lock" -> lock.name(valueOf(option));
      case "--plugin" -> {
        Path jar = Path.of(valueOf(option));
        plugins.add(jar);
        ownOptions.add(name + "=" + jar);
      }
      case "--report" -> reportFile = Path.of(valueOf(option));
      case "--header" -> {
        String chosen = valueOf(option);
        header.name(chosen);
        ownOptions.add(name + "=" + chosen);
      }
      case "--references" -> {
        references = valueOf(option);
        ownOptions.add(name + "=" + references);
      }
      case "--gc" -> {
        String collector = valueOf(option);
        vm.collector(collector);
        ownOptions.add(name + "=" + collector);
      }
      case "--gc-stress" -> {
        int interval = Numbers.positive(valueOf(option), name);
        vm.gcStress(interval);
        ownOptions.add(name + "=" + interval);
      }
      default -> vmOption(GuestSettings.takesValue(name) ? name + "=" + valueOf(option) : option);
    }
  }

  /** The text after the option's equals sign, or else the next argument. */
  private String valueOf(String option) {
    int equals = option.indexOf('=');
    return equals < 0 ? arguments.valueOf(option) : option.substring(equals + 1);
  }

  private void vmOption(String option) {
    if (!lock.accept(option) && !header.accept(option)) {
      settings.apply(option);
    }
    javaOptions.add(option);
  }
}
