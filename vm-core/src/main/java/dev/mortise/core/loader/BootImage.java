package dev.mortise.core.loader;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The host JDK's run-time image, from which the boot loader reads. */
public final class BootImage {
  private final ModuleFinder finder = ModuleFinder.ofSystem();
  private final Map<String, ModuleReader> readers = new HashMap<>();

  /** The class file, or null if the module has none of that name. */
  public byte @Nullable [] read(String module, String className) {
    try {
      ModuleReader reader = readerOf(module);
      ByteBuffer buffer = reader == null ? null : reader.read(className + ".class").orElse(null);
      if (reader == null || buffer == null) {
        return null;
      }
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      reader.release(buffer);
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized @Nullable ModuleReader readerOf(String module) throws IOException {
    ModuleReader reader = readers.get(module);
    ModuleReference reference = reader != null ? null : finder.find(module).orElse(null);
    if (reference != null) {
      reader = reference.open();
      readers.put(module, reader);
    }
    return reader;
  }
}
