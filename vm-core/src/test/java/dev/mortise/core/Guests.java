package dev.mortise.core;

import dev.mortise.core.options.StandardStreams;
import dev.mortise.core.options.VmOptions;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** How the embedding tests reach {@link EmbeddedGuest}. */
final class Guests {
  static final String GUEST = EmbeddedGuest.class.getName();

  private Guests() {}

  static VmOptions.Builder options(OutputStream out) {
    return VmOptions.builder()
        .classPath(Path.of("target", "test-classes"))
        .maxHeapBytes(64 << 20)
        .streams(new StandardStreams(InputStream.nullInputStream(), out, out));
  }
}
