package dev.mortise.core.meta;

import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The VM's side of a module: what it reads and exports (JVMS 5.3.6). */
public final class GuestModule {
  public static final String JAVA_BASE = "java.base";

  /** Whom an export or a read is for, when it is not one module. */
  public enum Audience {
    EVERYONE,
    ALL_UNNAMED
  }

  private final @Nullable String name;
  private final Handle object;
  // Weak, since neither relation keeps the other module's loader alive.
  private final Set<Object> reads = weakSet();
  private final Map<String, Set<Object>> exports = new HashMap<>();
  private volatile boolean open;
  private volatile @Nullable String version;
  private volatile @Nullable String location;

  public GuestModule(@Nullable String name, ClassLoaderData data) {
    this.name = name;
    object = data.keep(Oops.NULL);
  }

  private static Set<Object> weakSet() {
    return Collections.newSetFromMap(new WeakHashMap<>());
  }

  public @Nullable String name() {
    return name;
  }

  public @Nullable String version() {
    return version;
  }

  public @Nullable String location() {
    return location;
  }

  /** Whether it comes from the JDK's own image. */
  public boolean isOfJdk() {
    String uri = location;
    return uri != null && uri.startsWith("jrt:/");
  }

  /** The guest's Module; null early in the boot. */
  public Handle object() {
    return object;
  }

  public void describe(boolean open, @Nullable String version, @Nullable String location) {
    this.open = open;
    this.version = version;
    this.location = location;
  }

  /** The target is a module or an {@link Audience}. */
  public synchronized void addReads(Object target) {
    reads.add(target);
  }

  /** The target is a module or an {@link Audience}. */
  public synchronized void addExport(String packageName, Object target) {
    Set<Object> targets = exports.get(packageName);
    if (targets == null) {
      targets = weakSet();
      exports.put(packageName, targets);
    }
    targets.add(target);
  }

  public synchronized boolean reads(GuestModule other) {
    return name == null || JAVA_BASE.equals(other.name) || other.isAmong(reads);
  }

  public synchronized boolean exports(String packageName, GuestModule other) {
    return name == null || open || other.isAmong(exports.getOrDefault(packageName, Set.of()));
  }

  private boolean isAmong(Set<Object> targets) {
    return targets.contains(Audience.EVERYONE)
        || targets.contains(this)
        || (name == null && targets.contains(Audience.ALL_UNNAMED));
  }

  @Override
  public String toString() {
    return name == null ? "unnamed module" : "module " + name;
  }
}
