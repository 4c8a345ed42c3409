package dev.mortise.cli.inspect;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.Target;
import dev.mortise.cli.option.HelpOption;
import dev.mortise.cli.run.RunCommand;
import dev.mortise.core.options.ExecutionMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a VM as {@code run} does, with an inspector in it. */
@Command(
    name = "inspect",
    sortOptions = false,
    customSynopsis = {
      "mortise inspect layout|vtable|constants [options] CLASS",
      "       mortise inspect layout|vtable|constants [options] Main.java [CLASS]",
      "       mortise inspect mark [--lock=NAME] [--header=NAME] 0xWORD",
      "       mortise inspect [--at=Class:line]... PROGRAM"
    },
    description = "Shows layouts, vtables and mark words, or stops a program and looks inside it.",
    footer = "%nAt a stop, commands come from the terminal or standard input; 'help' lists them.")
public final class InspectCommand implements Callable<Integer> {
  private static final Set<Question> WITHOUT_PROGRAM =
      Set.of(Question.LAYOUT, Question.VTABLE, Question.CONSTANTS, Question.MARK);

  @Option(
      names = "--at",
      paramLabel = "Class:line",
      description = "Stop before that line. The program also stops at a deadlock.")
  private List<String> places = List.of();

  @Mixin
  @SuppressWarnings("unused") // Read by picocli.
  private HelpOption help = new HelpOption();

  @Parameters(paramLabel = "PROGRAM", description = "What 'mortise run' takes.")
  private List<String> arguments = List.of();

  @Override
  public Integer call() {
    RunCommand run = runOf(arguments);
    Target target = run.command().target().orElseThrow();
    List<Breakpoint> breakpoints =
        Stream.concat(places.stream(), run.command().tools().stops().stream())
            .distinct()
            .map(Breakpoint::parse)
            .toList();
    Optional<Question> question = Question.named(target.name()).filter(WITHOUT_PROGRAM::contains);
    if (question.isEmpty() || target.kind() != Target.Kind.CLASS) {
      return debug(run, breakpoints);
    }
    if (!breakpoints.isEmpty()) {
      throw LaunchException.usage(
          "--at stops a program; at its prompt, ask for '" + target.name() + "'");
    }
    // Options may stand on either side of the question.
    List<String> rest = new ArrayList<>(arguments);
    rest.remove(target.name());
    return glance(question.get(), runOf(rest));
  }

  private static int glance(Question question, RunCommand run) {
    Target target = run.command().target().orElseThrow();
    if (question == Question.MARK) {
      try {
        Lookup.hexadecimal(target.name());
      } catch (Mistake mistake) {
        throw LaunchException.usage(String.valueOf(mistake.getMessage()));
      }
    }
    if (target.arguments().size() > (target.kind() == Target.Kind.CLASS ? 0 : 1)) {
      throw LaunchException.usage(
          "unexpected '"
              + target.arguments().getLast()
              + "'; options come first, and then one name");
    }
    return run.executeWith(
        program ->
            new Glance(
                question,
                program.arguments().isEmpty() ? program.name() : program.arguments().getFirst()));
  }

  /** Only the interpreter has breakpoints, and frames that hold every local. */
  private static int debug(RunCommand run, List<Breakpoint> breakpoints) {
    Debugger debugger = new Debugger(breakpoints);
    run.command().vm().mode(ExecutionMode.INTERPRETED);
    int exitCode = run.executeWith(_ -> debugger);
    return exitCode == 0 && debugger.isAtFault() ? LaunchException.FAILURE : exitCode;
  }

  private static RunCommand runOf(List<String> words) {
    RunCommand run = new RunCommand(words);
    if (run.command().target().isEmpty()) {
      throw LaunchException.usage("name what to inspect; see 'mortise inspect --help'");
    }
    return run;
  }
}
