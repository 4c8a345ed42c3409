package dev.mortise.core.natives.lang;

import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.core.natives.misc.UnsafeAccessNatives;
import dev.mortise.core.natives.misc.UnsafeNatives;
import dev.mortise.core.natives.misc.VmNatives;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The natives without which no VM boots: those of java.lang and Unsafe. */
public final class CoreNatives {
  /** A guest class may have its natives in several host classes, so there are several libraries. */
  public static final List<NativeLibrary> LIBRARIES =
      List.of(new Main(), new Second(), new Third());

  private CoreNatives() {}

  private static final class Main implements NativeLibrary {
    @Override
    public Map<String, Class<?>> classes() {
      Map<String, Class<?>> classes = new HashMap<>();
      classes.put("java/lang/Object", ObjectNatives.class);
      classes.put("java/lang/System", SystemNatives.class);
      classes.put("java/lang/Runtime", SystemNatives.class);
      classes.put("java/lang/Shutdown", SystemNatives.class);
      classes.put("java/lang/Float", ValueNatives.class);
      classes.put("java/lang/Double", ValueNatives.class);
      classes.put("java/lang/String", ValueNatives.class);
      classes.put("java/lang/Thread", ThreadNatives.class);
      classes.put("java/lang/Throwable", ThrowableNatives.class);
      classes.put("java/lang/StackTraceElement", ThrowableNatives.class);
      classes.put("java/lang/ClassLoader", ClassLoaderNatives.class);
      classes.put("java/lang/Module", ModuleNatives.class);
      classes.put("java/lang/invoke/MethodHandleNatives", MethodHandleNatives.class);
      classes.put("java/lang/ref/Reference", ReferenceNatives.class);
      classes.put("java/lang/ref/PhantomReference", ReferenceNatives.class);
      classes.put("java/lang/ref/Finalizer", ReferenceNatives.class);
      classes.put("jdk/internal/loader/BootLoader", ClassLoaderNatives.class);
      classes.put("jdk/internal/misc/Unsafe", UnsafeNatives.class);
      classes.put("jdk/internal/misc/VM", VmNatives.class);
      classes.put("jdk/internal/misc/CDS", VmNatives.class);
      classes.put("jdk/internal/misc/PreviewFeatures", VmNatives.class);
      classes.put("jdk/internal/vm/ContinuationSupport", VmNatives.class);
      return classes;
    }
  }

  private static final class Second implements NativeLibrary {
    @Override
    public Map<String, Class<?>> classes() {
      return Map.of(
          "java/lang/System",
          ArrayCopy.class,
          "jdk/internal/misc/Unsafe",
          UnsafeAccessNatives.class);
    }
  }

  private static final class Third implements NativeLibrary {
    @Override
    public Map<String, Class<?>> classes() {
      return Map.of("java/lang/System", ObjectNatives.class);
    }
  }
}
