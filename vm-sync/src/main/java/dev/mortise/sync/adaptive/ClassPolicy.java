package dev.mortise.sync.adaptive;

import dev.mortise.heap.klass.Klass;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Stops offering a bias on the instances of a class that keeps causing revocations, and offers it
 * again later. The prototype mark is only advice: no bias depends on it, so it changes with a plain
 * store and no pause.
 */
final class ClassPolicy {
  private static final int REVOCATIONS_PER_WINDOW = 16;
  private static final long WINDOW_NANOS = 2_000_000_000L;

  private final Map<Klass, Window> windows = new WeakHashMap<>();

  private static final class Window {
    long start;
    int revocations;
  }

  synchronized void revoked(Klass klass, long now) {
    Window window = windows.computeIfAbsent(klass, _ -> new Window());
    if (window.revocations == 0 || now - window.start > WINDOW_NANOS) {
      window.start = now;
      window.revocations = 0;
    }
    if (++window.revocations >= REVOCATIONS_PER_WINDOW) {
      window.start = now;
      klass.setPrototypeMark(AdaptiveMark.FREE);
    }
  }

  /** Gives a new chance to the classes that have been quiet for a whole window. */
  synchronized void forgive(long now) {
    for (var entries = windows.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<Klass, Window> entry = entries.next();
      if (now - entry.getValue().start > WINDOW_NANOS) {
        entry.getKey().setPrototypeMark(AdaptiveMark.BIASED);
        entries.remove();
      }
    }
  }
}
