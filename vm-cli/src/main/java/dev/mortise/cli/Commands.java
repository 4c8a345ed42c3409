package dev.mortise.cli;

import dev.mortise.cli.bench.BenchCommand;
import dev.mortise.cli.compare.CompareCommand;
import dev.mortise.cli.explore.ExploreCommand;
import dev.mortise.cli.inspect.InspectCommand;
import dev.mortise.cli.launch.Installation;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.stress.StressCommand;
import dev.mortise.core.Mortise;
import dev.mortise.heap.Layouts;
import dev.mortise.heap.VmConfigurationException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Every command but {@code run}, which must start without loading picocli. */
final class Commands {
  private Commands() {}

  static int execute(List<String> arguments) {
    CommandSpec root = CommandSpec.create().name("mortise").mixinStandardHelpOptions(true);
    root.version("Mortise " + Installation.version());
    root.usageMessage()
        .description("A JVM whose locking is a plug-in.")
        .footer("%nSee 'mortise COMMAND --help' for a command's options.");
    CommandSpec run = CommandSpec.create();
    run.usageMessage().description("Runs a Java program under one lock strategy.");
    // Only for completion: run parses its own options.
    run.addOption(choice("--lock", Mortise.lockNames()))
        .addOption(choice("--header", Layouts.HEADERS))
        .addOption(choice("--references", Layouts.REFERENCES));
    CommandLine commands =
        new CommandLine(root)
            .addSubcommand("run", run)
            .addSubcommand(new BenchCommand())
            .addSubcommand(new StressCommand())
            .addSubcommand(takingProgram(new CompareCommand()))
            .addSubcommand(takingProgram(new ExploreCommand()))
            .addSubcommand(takingProgram(new InspectCommand()))
            .addSubcommand("completion", completion())
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((fault, _) -> refuse(fault))
            .setExecutionExceptionHandler((fault, _, _) -> report(fault));
    if (arguments.isEmpty()) {
      commands.usage(System.err);
      return LaunchException.WRONG_USAGE;
    }
    String first = arguments.getFirst();
    if (!first.startsWith("-") && !commands.getSubcommands().containsKey(first)) {
      throw LaunchException.unknown("command", first, commands.getSubcommands().keySet());
    }
    return commands.execute(arguments.toArray(String[]::new));
  }

  /** The script keeps an option's values under its label, so each needs a label of its own. */
  private static OptionSpec choice(String option, Iterable<String> values) {
    return OptionSpec.builder(option)
        .paramLabel(option.substring("--".length()))
        .type(String.class)
        .completionCandidates(values)
        .build();
  }

  private static CommandLine completion() {
    CommandLine completion = new CommandLine(new AutoComplete.GenerateCompletion());
    completion
        .getCommandSpec()
        .usageMessage()
        .description("Prints the completion script for bash and zsh.");
    return completion;
  }

  /** A command whose own options end where a command line for {@code java} begins. */
  private static CommandLine takingProgram(Object command) {
    return new CommandLine(command)
        .setUnmatchedOptionsArePositionalParams(true)
        .setStopAtPositional(true)
        .setOverwrittenOptionsAllowed(true)
        .setPosixClusteredShortOptionsAllowed(false);
  }

  private static int refuse(ParameterException fault) {
    String command = fault.getCommandLine().getCommandSpec().qualifiedName();
    System.err.println("mortise: " + fault.getMessage() + "; see '" + command + " --help'");
    return LaunchException.WRONG_USAGE;
  }

  private static int report(Exception fault) throws Exception {
    if (fault instanceof LaunchException refusal) {
      System.err.println("mortise: " + refusal.getMessage());
      return refusal.exitCode();
    }
    if (fault instanceof VmConfigurationException refusal) {
      System.err.println("mortise: " + refusal.getMessage());
      return LaunchException.WRONG_USAGE;
    }
    throw fault;
  }
}
