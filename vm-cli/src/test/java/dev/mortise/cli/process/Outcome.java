package dev.mortise.cli.process;

/** How a process ended. */
public record Outcome(int exitCode, String out, String err) {}
