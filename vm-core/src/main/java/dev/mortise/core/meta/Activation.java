package dev.mortise.core.meta;

import dev.mortise.core.thread.JavaThread;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One running method, as a stack trace shows it; {@code bci} is -1 in a native method. */
public record Activation(Method method, int bci) {
  /** The newest activations of an anchored thread, hidden ones included. */
  public static List<Activation> of(JavaThread thread, int limit) {
    return below(thread, thread.top, limit);
  }

  /** The same from an earlier anchor, whose frame is still on the stack. */
  public static List<Activation> below(JavaThread thread, long anchor, int limit) {
    List<Activation> activations = new ArrayList<>();
    thread.visitActivationsBelow(
        anchor,
        (method, bci, fp) -> {
          activations.add(new Activation((Method) method, bci));
          return activations.size() < limit;
        });
    return activations;
  }

  @Override
  public String toString() {
    String source = method.holder().file().attributes().text("SourceFile");
    String place = method.isNative() ? "Native Method" : placeIn(source);
    return method.holder().externalName() + "." + method.name() + "(" + place + ")";
  }

  private String placeIn(@Nullable String source) {
    int line = method.line(bci);
    return source == null ? "Unknown Source" : line < 0 ? source : source + ":" + line;
  }
}
