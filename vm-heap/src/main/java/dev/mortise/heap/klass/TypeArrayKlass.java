package dev.mortise.heap.klass;

import java.util.List;

/** An array of primitives. */
public final class TypeArrayKlass extends ArrayKlass {
  public TypeArrayKlass(
      PrimitiveKlass component, InstanceKlass object, List<InstanceKlass> arrayInterfaces) {
    super(component, component.type(), object, arrayInterfaces);
  }
}
