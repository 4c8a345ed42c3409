package dev.mortise.core.natives.platform.net;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;

/** {@code SctpNet}, which refuses as it does on a machine without SCTP. */
public final class SctpNatives {
  private SctpNatives() {}

  /** Only prepares to close channels, of which there will be none. */
  @Native
  public static void init() {}

  @Native
  @SuppressWarnings("DoNotCallSuggester") // Only the guest calls it.
  public static int socket0(boolean oneToOne) {
    throw GuestThrow.of("java/lang/UnsupportedOperationException", "Mortise does not support SCTP");
  }
}
