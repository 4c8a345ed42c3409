package dev.mortise.core.options;

/**
 * One {@code -ea} or {@code -da} option. Later switches override earlier ones.
 *
 * @param target empty for every class outside the JDK, {@code "pkg..."} for a package and those
 *     below it ({@code "..."} is the unnamed package), or else a class name
 */
public record AssertionSwitch(String target, boolean enabled) {}
