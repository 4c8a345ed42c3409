package dev.mortise.cli.run;

import com.google.inject.Module;
import dev.mortise.cli.dump.QuitSignal;
import dev.mortise.cli.launch.Installation;
import dev.mortise.cli.launch.JavaCommand;
import dev.mortise.cli.launch.JavaCommand.Action;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.PreparedProgram;
import dev.mortise.cli.launch.ReportOptions;
import dev.mortise.cli.launch.ReportOptions.Counting;
import dev.mortise.cli.launch.RunReport;
import dev.mortise.cli.launch.TextFiles;
import dev.mortise.cli.tool.Tool;
import dev.mortise.cli.tool.ToolModule;
import dev.mortise.core.Mortise;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.StandardStreams;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one program. Everything here is on the path to the guest's first instruction. */
public final class RunCommand {
  private static final long THREAD_STOP_MILLIS = 2000;

  private final Map<String, String> environment = System.getenv();
  private final JavaCommand command;
  private final String lock;
  private @Nullable Function<Program, Tool> inspector;
  private @Nullable Mortise vm;

  public RunCommand(List<String> arguments) {
    command = JavaCommand.parse(arguments, environment);
    String inherited = environment.getOrDefault("MORTISE_LOCK", "");
    lock =
        command
            .lock()
            .orElse(inherited.isEmpty() ? VmOptions.defaultLock(command.header()) : inherited);
  }

  public JavaCommand command() {
    return command;
  }

  /** As {@link #execute}, with one more tool in the VM. */
  public int executeWith(Function<Program, Tool> tool) {
    inspector = tool;
    return execute();
  }

  /** Returns the exit code. */
  public int execute() {
    Action action = command.action();
    SortedSet<String> locks = Mortise.lockNames();
    List<Module> modules = new ArrayList<>();
    if (!command.plugins().isEmpty()) { // or else none of this is loaded
      Plugins plugins = Plugins.load(command.plugins());
      locks = plugins.lockNames();
      modules.addAll(plugins.modules());
    }
    if (inspector == null && !command.tools().stops().isEmpty()) {
      throw LaunchException.usage("--at belongs to 'mortise inspect'");
    }
    if (action == Action.HELP) {
      System.out.print(RunHelp.usage(locks));
      return 0;
    }
    if (!locks.contains(lock)) {
      throw LaunchException.unknown("lock strategy", lock, locks);
    }
    if (action == Action.VERSION_TO_OUTPUT) {
      System.out.println(RunHelp.version(false, lock));
    } else if (action != Action.RUN) {
      System.err.println(RunHelp.version(true, lock));
    }
    return action == Action.RUN || action == Action.SHOW_VERSION_AND_RUN ? runProgram(modules) : 0;
  }

  private int runProgram(List<Module> modules) {
    if (command.target().isEmpty()) {
      throw LaunchException.usage(
          "name a class, a .java file, -jar FILE or -m MODULE; see 'mortise run --help'");
    }
    try (PreparedProgram prepared = PreparedProgram.of(command, command.target().get())) {
      if (prepared.compiled().isPresent()) {
        // For a signal that ends the host before the guest can return.
        Runtime.getRuntime().addShutdownHook(new Thread(prepared::close));
      }
      List<Tool> tools =
          new ArrayList<>(command.tools().isEmpty() ? List.of() : Tools.of(command.tools()));
      if (inspector != null) {
        tools.add(inspector.apply(prepared.program()));
      }
      if (!tools.isEmpty()) {
        modules.add(new ToolModule(tools));
      }
      Mortise created = Mortise.create(optionsFor(prepared), modules.toArray(new Module[0]));
      vm = created;
      if (Installation.startScript()
          .isPresent()) { // a host that somebody else started keeps its signal
        new QuitSignal(created.vm()).start();
      }
      created.boot();
      for (Tool tool : tools) {
        tool.start();
      }
      long start = System.nanoTime();
      int exitCode = created.run(prepared.program());
      report(System.nanoTime() - start);
      for (Tool tool : tools) {
        // The other threads stop at their next poll, and a tool reads what they have written.
        created.vm().safepoints().awaitOthersStopped(THREAD_STOP_MILLIS);
        tool.finish();
      }
      return exitCode;
    }
  }

  private VmOptions optionsFor(PreparedProgram prepared) {
    VmOptions.Builder options = command.vm().lock(lock).properties(prepared.properties());
    Optional<String> startScript = Installation.startScript();
    if (startScript.isPresent()) {
      Path cache = GuestJavaHome.userCache(environment);
      Path home =
          new GuestJavaHome(
                  cache, Installation.hostJdk(), startScript.get(), lock, command.plugins())
              .path();
      options.propertyIfAbsent("java.home", home.toString());
    }
    if (command.report().counting() == Counting.EACH_LINE) {
      StandardStreams own = StandardStreams.ofProcess();
      options.streams(
          new StandardStreams(own.in(), new AnnotatedLines(own.out(), this::counts), own.err()));
    }
    return options.build();
  }

  private String counts() {
    return RunReport.format(Objects.requireNonNull(vm).lockCounts());
  }

  private void report(long nanos) {
    ReportOptions report = command.report();
    String counts = report.counting() == Counting.AT_EXIT ? " " + counts() : "";
    if (report.file().isPresent()) {
      Path file = report.file().get();
      try {
        Files.writeString(file, RunReport.NANOS + "=" + nanos + counts + "\n");
      } catch (IOException e) {
        throw TextFiles.cannotWrite(file, e);
      }
    } else if (!counts.isEmpty()) {
      System.err.println("mortise:" + counts);
    }
  }
}
