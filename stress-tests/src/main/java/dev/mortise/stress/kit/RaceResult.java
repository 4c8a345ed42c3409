package dev.mortise.stress.kit;

import java.util.List;

/**
 * How one race went under one strategy.
 *
 * @param faults forbidden outcomes, errors, or the fact that the race did not run
 */
public record RaceResult(String race, String strategy, long samples, List<String> faults) {
  public boolean passed() {
    return faults.isEmpty();
  }
}
