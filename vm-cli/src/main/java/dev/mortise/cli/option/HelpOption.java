package dev.mortise.cli.option;

import picocli.CommandLine.Option;

/** Picocli's standard options would add {@code --version}, which belongs to the guest. */
public final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  @SuppressWarnings("unused") // Read by picocli.
  private boolean help;
}
