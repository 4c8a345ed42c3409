package dev.mortise.cli.compare.result;

import java.util.List;
import java.util.Optional;

/**
 * A VM and its way of locking.
 *
 * @param isHost whether this is HotSpot, which has no counters, and not Mortise
 * @param command the start of a command line, to which {@code java}'s arguments are added
 * @param configuration what that command chooses, if it starts Mortise
 */
public record Contender(
    String name, boolean isHost, List<String> command, Optional<Configuration> configuration) {
  /** The name of HotSpot with its default locking, the yardstick whenever it takes part. */
  public static final String HOTSPOT = "hotspot";

  public Contender(String name, boolean isHost, List<String> command) {
    this(name, isHost, command, Optional.empty());
  }
}
