package dev.mortise.core.explore;

import java.util.List;
import java.util.Optional;

/**
 * How one schedule ended.
 *
 * @param schedule the departures that took effect
 * @param interleaving the numbered steps; empty unless the run was traced
 * @param output what the program wrote to both of its standard streams
 */
public record Outcome(
    Optional<Failure> failure,
    Schedule schedule,
    long steps,
    List<String> interleaving,
    String output) {}
