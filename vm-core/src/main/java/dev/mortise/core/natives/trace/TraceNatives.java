package dev.mortise.core.natives.trace;

import dev.mortise.core.natives.NativeLibrary;
import java.util.Map;

/** Lists the natives of this package. */
public final class TraceNatives implements NativeLibrary {
  @Override
  public Map<String, Class<?>> classes() {
    return Map.of(
        "java/lang/StackStreamFactory", StackWalks.class,
        "java/lang/StackStreamFactory$AbstractStackWalker", StackWalks.class,
        "java/lang/VirtualThread", StackWalks.class,
        "java/lang/StackFrameInfo", FrameInfos.class,
        "java/lang/StackTraceElement", FrameInfos.class,
        "java/lang/NullPointerException", NullPointerNatives.class);
  }
}
