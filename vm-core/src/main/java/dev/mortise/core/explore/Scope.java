package dev.mortise.core.explore;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.thread.JavaThread;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Says which code has steps. The class library keeps caches and lazy state from one schedule to the
 * next, so a step there would come in one run and not in its replay. Only its collections and its
 * concurrency classes have steps, and only while they work for the program: not, for example, while
 * they serve a class loader.
 */
final class Scope {
  private static final List<String> WITH_STEPS =
      List.of(
          "java/util/concurrent/",
          "java/util/Vector",
          "java/util/Stack",
          "java/util/Hashtable",
          "java/util/Collections",
          "java/util/Timer",
          "java/util/ArrayList",
          "java/util/ArrayDeque",
          "java/util/LinkedList",
          "java/util/HashMap",
          "java/util/LinkedHashMap",
          "java/util/TreeMap",
          "java/util/PriorityQueue",
          "java/io/Piped");

  /** These only pass a call on, or have no state but their callers'. */
  private static final List<String> TRANSPARENT =
      List.of(
          "java/util/Abstract",
          "java/util/HashSet",
          "java/util/LinkedHashSet",
          "java/util/TreeSet",
          "java/util/IdentityHashMap",
          "java/util/WeakHashMap",
          "java/util/Observable",
          "java/util/Objects",
          "java/util/Optional",
          "java/util/Map",
          "java/util/List",
          "java/util/Iterator",
          "java/util/Spliterator",
          "java/util/function/",
          "java/util/stream/",
          "java/lang/Iterable",
          "java/lang/Object",
          "java/lang/StringBuffer",
          "java/lang/Thread",
          "java/lang/BaseVirtualThread",
          "java/lang/System$",
          "jdk/internal/misc/Unsafe",
          "jdk/internal/vm/SharedThreadContainer");

  private enum Role {
    PROGRAM,
    TRANSPARENT,
    QUIET
  }

  private final Map<Method, Role> roles = new HashMap<>();
  private Role found = Role.TRANSPARENT;

  static boolean isProgram(JavaClass type) {
    return !type.loader().isTrustedWith(type.name());
  }

  static boolean hasSteps(JavaClass type) {
    return isProgram(type) || startsWithAny(type.name(), WITH_STEPS);
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the anchored thread, which has the turn, is at a place where steps count. */
  boolean counts(JavaThread self) {
    found = Role.TRANSPARENT;
    self.visitActivations(
        (method, _, _) -> {
          found = roles.computeIfAbsent((Method) method, Scope::roleOf);
          return found == Role.TRANSPARENT;
        });
    return found != Role.QUIET;
  }

  private static Role roleOf(Method method) {
    JavaClass holder = method.holder();
    if (isProgram(holder)) {
      return Role.PROGRAM;
    }
    boolean housekeeping =
        method.name().equals("<clinit>")
            || holder.name().equals("java/lang/ThreadGroup")
            || holder.name().startsWith("java/lang/ThreadLocal")
            || (holder.name().equals("java/lang/Thread")
                && (method.name().equals("exit") || method.isConstructor()));
    boolean passesOn =
        method.isHidden()
            || method.isNative()
            || hasSteps(holder)
            || startsWithAny(holder.name(), TRANSPARENT);
    return passesOn && !housekeeping ? Role.TRANSPARENT : Role.QUIET;
  }
}
