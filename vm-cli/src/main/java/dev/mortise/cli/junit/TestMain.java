package dev.mortise.cli.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * The guest program that runs one test, given its class and name, between its life-cycle methods.
 */
public final class TestMain {
  private TestMain() {}

  public static void main(String[] arguments) throws Throwable {
    Class<?> type = Class.forName(arguments[0]);
    // Subclasses first; an overridden method is left out.
    Map<String, Method> byName = new LinkedHashMap<>();
    for (Class<?> each = type; each != Object.class; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (method.getParameterCount() == 0) {
          byName.putIfAbsent(method.getName(), method);
        }
      }
    }
    List<Method> methods = new ArrayList<>(byName.values());
    try {
      callAll(methods.reversed(), BeforeAll.class, null);
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      Object instance = constructor.newInstance();
      callAll(methods.reversed(), BeforeEach.class, instance);
      call(Objects.requireNonNull(byName.get(arguments[1]), arguments[1]), instance);
      callAll(methods, AfterEach.class, instance);
      callAll(methods, AfterAll.class, instance);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    // A test may leave threads behind, such as those of a pool.
    System.exit(0);
  }

  private static void callAll(
      List<Method> methods, Class<? extends Annotation> mark, @Nullable Object instance)
      throws ReflectiveOperationException {
    for (Method method : methods) {
      if (method.isAnnotationPresent(mark)) {
        call(method, instance);
      }
    }
  }

  private static void call(Method method, @Nullable Object instance)
      throws ReflectiveOperationException {
    method.setAccessible(true);
    method.invoke(instance);
  }
}
