package dev.mortise.core.natives.trace;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.thread.JavaThread;
import java.util.List;

/**
 * Moves down a thread's own stack from where it was anchored, while it runs guest code above. Most
 * walks want only a few frames, so it reads twice as many each time that they run out.
 */
final class StackCursor {
  private static final int FIRST_LIMIT = 16;

  private final JavaThread self;
  private final long top;
  private List<Activation> read;
  private int limit = FIRST_LIMIT;
  private int position;

  StackCursor(JavaThread self) {
    this.self = self;
    top = self.top;
    read = Activation.below(self, top, limit);
  }

  boolean hasFrame() {
    while (position >= read.size() && read.size() == limit) {
      limit *= 2;
      read = Activation.below(self, top, limit);
    }
    return position < read.size();
  }

  /** The first, or one that {@link #hasFrame} has promised. */
  Activation frame() {
    return read.get(position);
  }

  void skip(int frames) {
    position += frames;
  }
}
