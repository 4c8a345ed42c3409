package dev.mortise.core.natives;

import dev.mortise.core.classfile.MemberInfo;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the host method for a guest method of the JDK. */
public final class NativeRegistry {
  private final Map<String, List<Class<?>>> hostClasses = new HashMap<>();
  private final Map<String, Map<String, List<Method>>> methodsByClass = new HashMap<>();

  public NativeRegistry(Set<NativeLibrary> libraries) {
    for (NativeLibrary library : libraries) {
      for (Map.Entry<String, Class<?>> entry : library.classes().entrySet()) {
        hostClasses.computeIfAbsent(entry.getKey(), _ -> new ArrayList<>()).add(entry.getValue());
      }
    }
  }

  /** The guest classes that have natives or intrinsics. */
  public Set<String> guestClasses() {
    return hostClasses.keySet();
  }

  /** The implementation of a method of that guest class, or null. */
  public @Nullable HostMethod find(String guestClass, MemberInfo guest) {
    if (!hostClasses.containsKey(guestClass)) {
      return null;
    }
    for (Method candidate : methodsOf(guestClass).getOrDefault(guest.name(), List.of())) {
      HostMethod host = HostMethod.matching(candidate, guest);
      if (host != null) {
        return host;
      }
    }
    return null;
  }

  /** The host methods for a guest class, by the guest's name for them. */
  public synchronized Map<String, List<Method>> methodsOf(String guestClass) {
    Map<String, List<Method>> byName = methodsByClass.get(guestClass);
    if (byName == null) {
      byName = new HashMap<>();
      for (Class<?> host : hostClasses.getOrDefault(guestClass, List.of())) {
        index(host, byName);
      }
      methodsByClass.put(guestClass, byName);
    }
    return byName;
  }

  private static void index(Class<?> host, Map<String, List<Method>> byName) {
    for (Method method : host.getDeclaredMethods()) {
      index(method, byName);
    }
    ContinuedIn others = host.getAnnotation(ContinuedIn.class);
    if (others != null) {
      for (Class<?> other : others.value()) {
        index(other, byName);
      }
    }
  }

  private static void index(Method method, Map<String, List<Method>> byName) {
    Native mark = method.getAnnotation(Native.class);
    if (mark != null) {
      for (String name :
          mark.value().length == 0 ? new String[] {method.getName()} : mark.value()) {
        int descriptor = name.indexOf('(');
        byName
            .computeIfAbsent(
                descriptor < 0 ? name : name.substring(0, descriptor), _ -> new ArrayList<>())
            .add(method);
      }
    }
  }
}
