package dev.mortise.core.runtime;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.sync.thread.LockRecords;
import java.util.ArrayList;
import java.util.List;

/**
 * One activation of a stopped thread, with the locks that it has taken.
 *
 * @param lockRecords their addresses, newest first
 */
public record StackFrame(Activation activation, long fp, List<Long> lockRecords) {
  /** The frames, newest first. A lock record lies in the frame that took the lock. */
  public static List<StackFrame> of(JavaThread thread) {
    List<StackFrame> frames = new ArrayList<>();
    thread.visitActivations(
        (method, bci, fp) ->
            frames.add(
                new StackFrame(new Activation((Method) method, bci), fp, new ArrayList<>())));
    LockRecords records = thread.context().locks().records();
    int depth = 0;
    for (long record = thread.topRecord; record != 0; record = records.previous(record)) {
      // A spilled record lies above every frame, and goes with the record that follows it.
      while (depth < frames.size() && frames.get(depth).fp > record) {
        depth++;
      }
      if (depth < frames.size()) {
        frames.get(depth).lockRecords.add(record);
      }
    }
    return frames;
  }
}
