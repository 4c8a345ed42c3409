package dev.mortise.core;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;

/** The code that the embedding tests run inside a VM. */
final class EmbeddedGuest {
  private static final Object LOCK = new Object();
  private static final List<Object> KEPT = new ArrayList<>();
  private static int count;

  private EmbeddedGuest() {}

  public static void main(String[] arguments) {
    System.out.println(arguments[0] + " " + count);
    System.exit(3);
  }

  static int countTo(int more) {
    for (int i = 0; i < more; i++) {
      synchronized (LOCK) {
        count++;
      }
    }
    return count;
  }

  static String all(
      boolean z, byte b, short s, char c, int i, long j, float f, double d, String t) {
    return List.of(z, b, s, c, i, j, f, d) + t;
  }

  static long either(int first, long second) {
    return first + second;
  }

  static long either(long first, int second) {
    return first - second;
  }

  static void fail() {
    IllegalStateException outer = new IllegalStateException("outer");
    outer.initCause(new IOException("inner", outer));
    throw outer;
  }

  static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }

  /** Takes some of all that a VM must give back, and leaves threads blocked and running. */
  static void hoard() throws IOException {
    KEPT.add(new FileInputStream("/dev/null"));
    KEPT.add(new byte[16 << 20]);
    KEPT.add(ByteBuffer.allocateDirect(16 << 20));
    KEPT.add(new Deflater());
    Pipe pipe = Pipe.open();
    KEPT.add(pipe);
    new Thread() {
      @Override
      public void run() {
        try {
          pipe.source().read(ByteBuffer.allocate(1));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }.start();
    new Thread() {
      @Override
      public void run() {
        while (true) {
          countTo(1000);
        }
      }
    }.start();
    countTo(50_000);
    System.gc();
  }
}
