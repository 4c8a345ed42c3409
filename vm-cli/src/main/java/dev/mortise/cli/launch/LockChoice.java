package dev.mortise.cli.launch;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lock strategy that a command line asks for, by {@code --lock} or by HotSpot's flags. */
final class LockChoice {
  private @Nullable String named;
  private @Nullable String modeFlag;
  private @Nullable String biasFlag;

  void name(String strategy) {
    named = strategy;
  }

  /** Takes the option if it is one of HotSpot's flags for locking. */
  boolean accept(String option) {
    if (option.startsWith("-XX:LockingMode=")) {
      modeFlag = option;
    } else if (option.equals("-XX:+UseBiasedLocking") || option.equals("-XX:-UseBiasedLocking")) {
      biasFlag = option;
    } else {
      return false;
    }
    return true;
  }

  Optional<String> strategy() {
    String flag = modeFlag != null ? modeFlag : biasFlag;
    if (flag == null) {
      return Optional.ofNullable(named);
    }
    if (named != null) {
      throw LaunchException.usage(flag + " and --lock both choose the strategy; give only one");
    }
    // A bias sits in front of the stack lock, which is also what is left without the bias.
    String unbiased = modeFlag == null ? "lightweight" : strategyOf(modeFlag);
    if (!"-XX:+UseBiasedLocking".equals(biasFlag)) {
      return Optional.of(unbiased);
    }
    if (!unbiased.equals("lightweight")) {
      throw LaunchException.usage(biasFlag + " works only with -XX:LockingMode=1, not " + modeFlag);
    }
    return Optional.of("biased");
  }

  private static String strategyOf(String modeFlag) {
    return switch (modeFlag) {
      case "-XX:LockingMode=0" -> "heavyweight";
      case "-XX:LockingMode=1" -> "lightweight";
      case "-XX:LockingMode=2" -> "lock-stack";
      default -> throw LaunchException.usage(modeFlag + " is not one of the modes 0, 1 and 2");
    };
  }
}
