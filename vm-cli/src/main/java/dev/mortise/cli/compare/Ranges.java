package dev.mortise.cli.compare;

import dev.mortise.cli.launch.LaunchException;

/** Refuses an option's number by naming the ones that it takes. */
final class Ranges {
  private Ranges() {}

  static void check(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw LaunchException.usage(
          option + " must be from " + least + " to " + most + ", not " + value);
    }
  }
}
