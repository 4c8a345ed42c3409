package dev.mortise.core.options;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** How much memory this process may use. The management beans know too, but take 40 ms to load. */
public final class MachineMemory {
  /** Where a container finds its limit, under versions 2 and 1 of Linux's control groups. */
  private static final String[] LIMIT_FILES = {
    "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
  };

  private MachineMemory() {}

  /** The machine's memory, or the container's limit where that is lower. */
  public static long bytes() {
    // The first line is "MemTotal: N kB".
    String memory = read("/proc/meminfo");
    String kilobytes = memory.substring(memory.indexOf(':') + 1, memory.indexOf("kB"));
    long bytes = Long.parseLong(kilobytes.strip()) << 10;
    for (String file : LIMIT_FILES) {
      String limit = new File(file).canRead() ? read(file).strip() : "max";
      if (!limit.equals("max")) {
        bytes = Math.min(bytes, Long.parseLong(limit));
      }
    }
    return bytes;
  }

  private static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
