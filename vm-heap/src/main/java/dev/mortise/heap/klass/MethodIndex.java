package dev.mortise.heap.klass;

import org.jspecify.annotations.Nullable;

/** One class's declared methods in an open-addressed table, hashed by name. */
final class MethodIndex {
  private final @Nullable KlassMethod[] table;

  MethodIndex(KlassMethod[] methods) {
    table = new KlassMethod[Integer.highestOneBit(methods.length * 4 + 1)];
    for (KlassMethod method : methods) {
      int slot = firstSlot(method.name());
      while (table[slot] != null) {
        slot = (slot + 1) & (table.length - 1);
      }
      table[slot] = method;
    }
  }

  @Nullable KlassMethod find(String name, String descriptor) {
    for (int slot = firstSlot(name); ; slot = (slot + 1) & (table.length - 1)) {
      KlassMethod method = table[slot];
      if (method == null
          || (method.name().equals(name) && method.descriptor().equals(descriptor))) {
        return method;
      }
    }
  }

  private int firstSlot(String name) {
    // Generated names differ only in their last digit, and would otherwise form one long run.
    return ((name.hashCode() * 0x9e37_79b9) >>> 12) & (table.length - 1);
  }
}
