package example.ticket;

import dev.mortise.core.natives.Native;

/** The native methods of the guest class {@code Demo}. */
public final class DemoNatives {
  private DemoNatives() {}

  @Native
  public static long inflations() {
    return InflationCounter.INFLATIONS.sum();
  }
}
