package dev.mortise.core.natives.platform.system;

import dev.mortise.core.natives.Native;
import java.util.TimeZone;

/** {@code TimeZone}: the machine's zone, as the host has found it. */
public final class TimeZoneNatives {
  private TimeZoneNatives() {}

  /** A zone that the host did not know has become an offset from GMT, which is an ID as well. */
  @Native
  public static String getSystemTimeZoneID(String javaHome) {
    return getSystemGMTOffsetID();
  }

  @Native
  public static String getSystemGMTOffsetID() {
    return TimeZone.getDefault().getID();
  }
}
