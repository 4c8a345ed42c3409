package dev.mortise.cli.launch;

import dev.mortise.core.options.AssertionSwitch;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.options.VmOptions;
import java.util.HashMap;
import java.util.Map;

/** Turns the options that {@code java} hands to its VM into {@link VmOptions}. */
final class GuestSettings {
  /** Options that may be repeated; the class library reads them as {@code property.0} and on. */
  private static final Map<String, String> NUMBERED_PROPERTIES =
      Map.of(
          "--add-exports", "jdk.module.addexports",
          "--add-modules", "jdk.module.addmods",
          "--add-opens", "jdk.module.addopens",
          "--add-reads", "jdk.module.addreads",
          "--enable-native-access", "jdk.module.enable.native.access",
          "--patch-module", "jdk.module.patch");

  private static final Map<String, String> PLAIN_PROPERTIES =
      Map.of(
          "--illegal-native-access", "jdk.module.illegal.native.access",
          "--limit-modules", "jdk.module.limitmods",
          "--module-path", "jdk.module.path",
          "--sun-misc-unsafe-memory-access", "sun.misc.unsafe.memory.access",
          "--upgrade-module-path", "jdk.module.upgrade.path");

  private static final long SMALLEST_HEAP_BYTES = 2L << 20;
  private static final long SMALLEST_STACK_BYTES = 144L << 10;
  private static final long LARGEST_STACK_BYTES = 1L << 30;

  private final VmOptions.Builder vm;
  private final Map<String, Integer> timesGiven = new HashMap<>();
  private long maxHeapBytes;
  private long initialHeapBytes;

  GuestSettings(VmOptions.Builder vm) {
    this.vm = vm;
  }

  /** Whether the option's value may also follow as the next argument. */
  static boolean takesValue(String name) {
    return NUMBERED_PROPERTIES.containsKey(name) || PLAIN_PROPERTIES.containsKey(name);
  }

  /** Applies one option, whose value is joined to it, or refuses it by name. */
  void apply(String option) {
    int equals = option.indexOf('=');
    String name = equals < 0 ? option : option.substring(0, equals);
    String value = equals < 0 ? "" : option.substring(equals + 1);
    boolean known =
        applyProperty(name, value)
            || applySize(option, name, value)
            || applyAssertions(option)
            || applyMode(option)
            || applyFastThrow(option)
            || IgnoredOptions.contains(option);
    if (!known) {
      throw LaunchException.usage(
          (option.startsWith("-XX:") ? "unsupported VM option " : "unknown option ")
              + option
              + "; see --help");
    }
  }

  /** Checks what only all the options together can show. */
  void finish() {
    if (maxHeapBytes != 0 && initialHeapBytes > maxHeapBytes) {
      throw LaunchException.usage("the initial heap (-Xms) is larger than the maximum (-Xmx)");
    }
    vm.maxHeapBytes(maxHeapBytes).initialHeapBytes(initialHeapBytes);
  }

  private boolean applyFastThrow(String option) {
    boolean keepsTraces = option.equals("-XX:-OmitStackTraceInFastThrow");
    if (keepsTraces) {
      vm.property("mortise.compiler.fastThrow", "0");
    }
    return keepsTraces;
  }

  private boolean applyProperty(String name, String value) {
    String property = PLAIN_PROPERTIES.get(name);
    String numbered = NUMBERED_PROPERTIES.get(name);
    if (numbered != null) {
      int index = timesGiven.getOrDefault(name, 0);
      timesGiven.put(name, index + 1);
      property = numbered + "." + index;
    }
    if (property != null && value.isEmpty()) {
      throw LaunchException.usage(name + " needs a value");
    }
    if (name.startsWith("-D") && name.length() > 2) {
      property = name.substring(2);
    }
    if (property != null) {
      vm.property(property, value);
    }
    return property != null;
  }

  private boolean applySize(String option, String name, String value) {
    if (option.startsWith("-Xmx") || name.equals("-XX:MaxHeapSize")) {
      maxHeapBytes = sizeIn(option, value);
      if (maxHeapBytes < SMALLEST_HEAP_BYTES) {
        throw LaunchException.usage(option + " is too small; the least is 2m");
      }
    } else if (option.startsWith("-Xms") || name.equals("-XX:InitialHeapSize")) {
      initialHeapBytes = sizeIn(option, value);
    } else if (option.startsWith("-Xss")) {
      long stackBytes = sizeIn(option, value);
      if (stackBytes < SMALLEST_STACK_BYTES || stackBytes > LARGEST_STACK_BYTES) {
        throw LaunchException.usage(option + " is outside the stack sizes 144k to 1g");
      }
      vm.stackBytes(stackBytes);
    } else if (name.equals("-XX:MaxDirectMemorySize")) {
      vm.property("sun.nio.MaxDirectMemorySize", Long.toString(sizeIn(option, value)));
    } else {
      return false;
    }
    return true;
  }

  private static long sizeIn(String option, String flagValue) {
    return Numbers.bytes(
        option.startsWith("-XX:") ? flagValue : option.substring("-Xmx".length()), option);
  }

  private boolean applyAssertions(String option) {
    int colon = option.indexOf(':');
    String target = colon < 0 ? "" : option.substring(colon + 1);
    switch (colon < 0 ? option : option.substring(0, colon)) {
      case "-ea", "-enableassertions" -> vm.assertion(new AssertionSwitch(target, true));
      case "-da", "-disableassertions" -> vm.assertion(new AssertionSwitch(target, false));
      case "-esa", "-enablesystemassertions" -> vm.systemAssertions(true);
      case "-dsa", "-disablesystemassertions" -> vm.systemAssertions(false);
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean applyMode(String option) {
    switch (option) {
      case "-Xint" -> vm.mode(ExecutionMode.INTERPRETED);
      case "-Xcomp" -> vm.mode(ExecutionMode.COMPILED);
      case "-Xmixed" -> vm.mode(ExecutionMode.MIXED);
      default -> {
        // The VM finds this one among its input arguments.
        return option.equals("--enable-preview");
      }
    }
    return true;
  }
}
