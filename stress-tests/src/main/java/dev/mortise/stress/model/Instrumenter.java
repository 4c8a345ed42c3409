package dev.mortise.stress.model;

import dev.mortise.heap.gc.Heap;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kotlin.jvm.functions.Function1;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;
import org.jspecify.annotations.Nullable;

/**
 * Tells Lincheck which classes to watch. Its own walk cannot read the fields of a record, so it
 * would miss every strategy, and it spends seconds on the collector and the JDK.
 */
final class Instrumenter {
  /** By canonical name: classes whose methods are single steps, with no switch inside. */
  private static final List<String> HIDDEN =
      List.of(
          "dev.mortise.heap.gc.Pauses.Pause",
          "dev.mortise.heap.klass.",
          "dev.mortise.heap.memory.",
          "dev.mortise.heap.oop.",
          "dev.mortise.sync.monitor.IndexList",
          ModelWords.Memory.class.getCanonicalName(),
          ModelParking.Clock.class.getCanonicalName(),
          ModelParking.Permits.class.getCanonicalName());

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Lincheck asks at every call that it sees. */
  static Function1<String, Boolean> hiddenClasses() {
    Map<String, Boolean> answers = new ConcurrentHashMap<>();
    return className -> answers.computeIfAbsent(className, Instrumenter::isHidden);
  }

  private static boolean isHidden(String className) {
    return HIDDEN.stream().anyMatch(className::startsWith);
  }

  /** Instruments the classes of all that the object leads to. */
  void visit(@Nullable Object object) {
    if (object == null || object instanceof Heap || !seen.add(object)) {
      return;
    }
    Class<?> type = object.getClass();
    if (object instanceof Object[] array) {
      Arrays.asList(array).forEach(this::visit);
    } else if (object instanceof Collection<?> collection) {
      collection.forEach(this::visit);
    } else if (object instanceof Map<?, ?> map) {
      map.values().forEach(this::visit);
    } else if (isOurs(type) && !isHidden(type.getName().replace('$', '.'))) {
      LincheckInstrumentation.INSTANCE.ensureClassHierarchyIsTransformed(
          type.isHidden() ? type.getNestHost() : type);
      for (Class<?> holder = type; isOurs(holder); holder = holder.getSuperclass()) {
        visitFields(object, holder);
      }
    }
  }

  private static boolean isOurs(Class<?> type) {
    return !type.isArray() && !type.getModule().isNamed();
  }

  private void visitFields(Object object, Class<?> holder) {
    for (Field field : holder.getDeclaredFields()) {
      if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        try {
          visit(field.get(object));
        } catch (IllegalAccessException e) {
          throw new LinkageError("cannot read " + field, e);
        }
      }
    }
  }
}
