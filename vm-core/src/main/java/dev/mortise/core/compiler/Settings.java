package dev.mortise.core.compiler;

import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.options.VmOptions;
import dev.mortise.heap.VmConfigurationException;
import org.jspecify.annotations.Nullable;

/**
 * The compiler's switches. Each is a property {@code mortise.compiler.NAME} of the guest or the
 * host.
 *
 * @param eager whether every method is compiled at its first call
 * @param strict whether a fault of the compiler ends the VM, instead of leaving a method
 *     interpreted
 * @param log whether each compilation is reported on standard error
 * @param synchronous whether a thread compiles what it finds hot, which makes runs repeatable
 * @param threshold the calls after which a method is compiled
 * @param fastThrow the failures of one check after which its exception has no stack trace; 0 for
 *     never
 */
record Settings(
    boolean eager,
    boolean strict,
    boolean log,
    boolean synchronous,
    int threshold,
    int fastThrow,
    int inliningBudget,
    int maxBytecodeBytes,
    int cacheBytes) {
  /** The host never compiles a larger method, unless it runs with -XX:-DontCompileHugeMethods. */
  private static final int HUGE_METHOD_BYTES = 7999;

  /**
   * Beyond this, the host's first compiler may run out of virtual registers, and the code would
   * crawl in the host's interpreter.
   */
  private static final int LARGEST_METHOD_BYTES = 15_000;

  static Settings of(VmOptions options) {
    return new Settings(
        options.mode() == ExecutionMode.COMPILED,
        isOn(options, "strict"),
        isOn(options, "log"),
        isOn(options, "synchronous"),
        number(options, "threshold", 4000),
        number(options, "fastThrow", 100_000),
        number(options, "inlining", 500),
        number(
            options,
            "methodBytes",
            isOn(options, "hugeMethods") ? LARGEST_METHOD_BYTES : HUGE_METHOD_BYTES),
        number(options, "cacheBytes", 24 << 20));
  }

  /** Ends before the host would begin to optimise the code that takes the survey. */
  int surveyTicks() {
    return 2 * threshold;
  }

  private static @Nullable String text(VmOptions options, String name) {
    String key = "mortise.compiler.".concat(name);
    return options.properties().getOrDefault(key, System.getProperty(key));
  }

  private static boolean isOn(VmOptions options, String name) {
    return Boolean.parseBoolean(text(options, name));
  }

  private static int number(VmOptions options, String name, int otherwise) {
    String text = text(options, name);
    try {
      return text == null ? otherwise : Integer.parseUnsignedInt(text);
    } catch (NumberFormatException e) {
      throw new VmConfigurationException("mortise.compiler." + name + " is not a number: " + text);
    }
  }
}
