package dev.mortise.heap.klass;

import dev.mortise.heap.oop.BasicType;
import java.util.List;

/** An array of references. */
public final class ObjArrayKlass extends ArrayKlass {
  public ObjArrayKlass(Klass component, InstanceKlass object, List<InstanceKlass> arrayInterfaces) {
    super(component, BasicType.OBJECT, object, arrayInterfaces);
  }
}
