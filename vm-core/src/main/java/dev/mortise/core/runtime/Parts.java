package dev.mortise.core.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The optional parts of one VM, such as the state of a group of natives. */
public final class Parts implements AutoCloseable {
  private final Map<Class<?>, Object> instances = new ConcurrentHashMap<>();
  private final Deque<AutoCloseable> toClose = new ArrayDeque<>();

  <T> T get(Class<T> type, Vm vm) {
    Object known = instances.get(type);
    return type.cast(known != null ? known : create(type, vm));
  }

  /** A constructor may ask for other parts, but must not reach a safepoint. */
  private synchronized Object create(Class<?> type, Vm vm) {
    Object part = instances.get(type);
    if (part != null) {
      return part;
    }
    try {
      boolean takesVm =
          type.getConstructors().length > 1 || type.getConstructors()[0].getParameterCount() > 0;
      part =
          takesVm
              ? type.getConstructor(Vm.class).newInstance(vm)
              : type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make " + type.getName(), e);
    }
    put(type, part);
    return part;
  }

  /** Supplies a part that cannot be made from the VM alone. */
  public synchronized void put(Class<?> type, Object part) {
    instances.put(type, part);
    if (part instanceof AutoCloseable closeable) {
      toClose.push(closeable);
    }
  }

  /** Closes the parts, newest first. */
  @Override
  public synchronized void close() {
    while (!toClose.isEmpty()) {
      try {
        toClose.pop().close();
      } catch (Exception e) {
        throw new IllegalStateException("cannot close a part of the VM", e);
      }
    }
  }
}
