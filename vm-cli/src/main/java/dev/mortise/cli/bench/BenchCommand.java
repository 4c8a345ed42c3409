package dev.mortise.cli.bench;

import dev.mortise.cli.launch.Installation;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.stress.benchmark.Benchmarks;
import dev.mortise.stress.benchmark.Hello;
import dev.mortise.stress.benchmark.Scaling;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times the same plain Java programs on Mortise and on the host's HotSpot, in turn. */
@Command(
    name = "bench",
    mixinStandardHelpOptions = true,
    description = "Times the engine beside HotSpot: start-up, and warmed-up programs.")
public final class BenchCommand implements Callable<Integer> {
  private static final String START = "start";
  private static final int STARTS = 7;
  private static final Duration TIME_OUT = Duration.ofMinutes(2);

  @Option(names = "-Xint", description = "Both VMs only interpret.")
  private boolean interpreted;

  @Option(
      names = "--scaling",
      description = "Instead, checks time and memory under ten times the usual load.")
  private boolean scaling;

  @Option(
      names = "--warm-up",
      paramLabel = "MILLIS",
      description = "Before the timing starts (default: ${DEFAULT-VALUE}).")
  private int warmUpMillis = 4000;

  @Option(
      names = "--time",
      paramLabel = "MILLIS",
      description = "In which the fastest call is found (default: ${DEFAULT-VALUE}).")
  private int millis = 500;

  @Parameters(paramLabel = "NAME", description = "Benchmarks to run (default: all).")
  private List<String> names = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> known = new ArrayList<>(Benchmarks.all().keySet());
    known.addFirst(START);
    for (String name : names) {
      if (!known.contains(name)) {
        throw LaunchException.unknown("benchmark", name, known);
      }
    }
    if (warmUpMillis < 0 || millis <= 0) {
      throw LaunchException.usage("--time must be positive, and --warm-up not negative");
    }
    List<String> hotSpot = List.of(Installation.hostJdk().resolve("bin/java").toString());
    List<String> mortise =
        List.of(
            Installation.startScript()
                .orElseThrow(
                    () ->
                        LaunchException.failure(
                            "bench must be started through the mortise launcher")),
            "run");
    if (scaling) {
      return checkScaling(mortise);
    }
    System.out.printf("%-16s %12s %12s %7s%n", "benchmark", "HotSpot ms", "Mortise ms", "ratio");
    List<Double> ratios = new ArrayList<>();
    for (String name : names.isEmpty() ? known : names) {
      if (name.equals(START)) {
        printRow("hello", fastestStart(hotSpot), fastestStart(mortise));
        printRow(
            "hello + lambda", fastestStart(hotSpot, "lambda"), fastestStart(mortise, "lambda"));
      } else {
        ratios.add(compare(name, hotSpot, mortise));
      }
    }
    if (ratios.size() > 1) {
      double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
      System.out.printf(Locale.ROOT, "%-42s %7.2f%n", "geometric mean, without start-up", mean);
    }
    return 0;
  }

  private int checkScaling(List<String> mortise) throws IOException, InterruptedException {
    if (interpreted || !names.isEmpty()) {
      throw LaunchException.usage("--scaling takes neither -Xint nor benchmark names");
    }
    boolean holds =
        ScalingChecks.run(
            (options, arguments) -> {
              List<String> vm = new ArrayList<>(mortise);
              vm.addAll(options);
              return run(vm, Scaling.class, arguments);
            });
    return holds ? 0 : 1;
  }

  private double compare(String name, List<String> hotSpot, List<String> mortise)
      throws IOException, InterruptedException {
    String[] arguments = {name, Integer.toString(warmUpMillis), Integer.toString(millis)};
    String[] expected = run(hotSpot, Benchmarks.class, arguments).split(" ", 2);
    String[] actual = run(mortise, Benchmarks.class, arguments).split(" ", 2);
    if (!actual[1].equals(expected[1])) {
      throw LaunchException.failure(
          name + " gave " + actual[1] + ", but " + expected[1] + " on HotSpot");
    }
    printRow(name, Long.parseLong(expected[0]), Long.parseLong(actual[0]));
    return Double.parseDouble(actual[0]) / Long.parseLong(expected[0]);
  }

  private long fastestStart(List<String> vm, String... arguments)
      throws IOException, InterruptedException {
    long fastest = Long.MAX_VALUE;
    for (int i = 0; i < STARTS; i++) {
      long start = System.nanoTime();
      run(vm, Hello.class, arguments);
      fastest = Math.min(fastest, System.nanoTime() - start);
    }
    return fastest;
  }

  /** Returns the program's one line of output. */
  private String run(List<String> vm, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(vm);
    if (interpreted) {
      command.add("-Xint");
    }
    URI jar = URI.create(main.getProtectionDomain().getCodeSource().getLocation().toString());
    command.addAll(List.of("-cp", Path.of(jar).toString(), main.getName()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    try {
      if (!process.waitFor(TIME_OUT.plusMillis(warmUpMillis).plusMillis(millis))
          || process.exitValue() != 0) {
        throw LaunchException.failure("failed or hung: " + String.join(" ", command));
      }
      return process.inputReader(StandardCharsets.UTF_8).readAllAsString().strip();
    } finally {
      process.destroyForcibly();
    }
  }

  private static void printRow(String name, long hotSpotNanos, long mortiseNanos) {
    System.out.printf(
        Locale.ROOT,
        "%-16s %12.2f %12.2f %7.2f%n",
        name,
        hotSpotNanos / 1e6,
        mortiseNanos / 1e6,
        (double) mortiseNanos / hotSpotNanos);
  }
}
