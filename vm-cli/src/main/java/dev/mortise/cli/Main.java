package dev.mortise.cli;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.run.RunCommand;
import dev.mortise.heap.VmConfigurationException;
import java.nio.file.InvalidPathException;
import java.util.List;

/** Starts a command, and turns its outcome into the process's exit code. */
public final class Main {
  private static final int INTERNAL_FAULT = 70;

  private Main() {}

  public static void main(String[] arguments) {
    // Guice's generated classes need sun.misc.Unsafe, which the host warns of.
    System.setProperty("guice_bytecode_gen_option", "DISABLED");
    int exitCode = execute(List.of(arguments));
    System.out.flush();
    // Not exit: it loads the logging framework, and commands have cleaned up by now.
    Runtime.getRuntime().halt(exitCode);
  }

  private static int execute(List<String> arguments) {
    try {
      if (!arguments.isEmpty() && arguments.getFirst().equals("run")) {
        return new RunCommand(arguments.subList(1, arguments.size())).execute();
      }
      return Commands.execute(arguments);
    } catch (LaunchException e) {
      return refuse(e, e.exitCode());
    } catch (VmConfigurationException | InvalidPathException e) {
      return refuse(e, LaunchException.WRONG_USAGE);
    } catch (RuntimeException | Error fault) {
      System.err.print("mortise: internal fault: ");
      fault.printStackTrace();
      return INTERNAL_FAULT;
    }
  }

  private static int refuse(RuntimeException refusal, int exitCode) {
    System.err.println("mortise: " + refusal.getMessage());
    return exitCode;
  }
}
