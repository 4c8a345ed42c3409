package dev.mortise.heap.klass;

import dev.mortise.heap.oop.BasicType;
import java.lang.reflect.Modifier;
import java.util.List;

/** A primitive type or void. It has no instances, and exists so that every mirror has a klass. */
public final class PrimitiveKlass extends Klass {
  private final BasicType type;

  public PrimitiveKlass(BasicType type, ClassLoaderData loaderData) {
    super(
        type.javaName(),
        Modifier.PUBLIC | Modifier.FINAL | Modifier.ABSTRACT,
        loaderData,
        null,
        List.of());
    this.type = type;
  }

  public BasicType type() {
    return type;
  }

  @Override
  String fieldDescriptor() {
    return String.valueOf(type.descriptor());
  }
}
