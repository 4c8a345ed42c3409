package dev.mortise.cli.launch;

import java.util.Set;

/**
 * HotSpot's tuning options, which scripts pass out of habit and which change nothing that a correct
 * program can see. The list stays short: tools such as JCStress take an accepted flag for a working
 * feature.
 */
final class IgnoredOptions {
  static final Set<String> FLAGS =
      Set.of(
          "AlwaysPreTouch",
          "BiasedLockingStartupDelay",
          "CompileCommandFile",
          "ConcGCThreads",
          "EnableDynamicAgentLoading",
          "MaxGCPauseMillis",
          "MaxMetaspaceSize",
          "MetaspaceSize",
          "OmitStackTraceInFastThrow",
          "ParallelGCThreads",
          "ReservedCodeCacheSize",
          "UnlockDiagnosticVMOptions",
          "UnlockExperimentalVMOptions",
          "UseG1GC",
          "UseParallelGC",
          "UsePerfData",
          "UseSerialGC",
          "UseZGC");

  static final Set<String> OPTIONS =
      Set.of("-client", "-server", "-Xbatch", "-Xshare:auto", "-Xshare:off");

  private static final String FLAG_PREFIX = "-XX:";

  private IgnoredOptions() {}

  static boolean contains(String option) {
    if (!option.startsWith(FLAG_PREFIX)) {
      return OPTIONS.contains(option) || option.startsWith("-Xmn");
    }
    String flag = option.substring(FLAG_PREFIX.length());
    if (flag.startsWith("+") || flag.startsWith("-")) {
      return FLAGS.contains(flag.substring(1));
    }
    int equals = flag.indexOf('=');
    return equals > 0 && FLAGS.contains(flag.substring(0, equals));
  }
}
