package dev.mortise.heap.klass;

import dev.mortise.heap.oop.BasicType;
import java.lang.reflect.Modifier;
import java.util.List;

/** An array type. It shares its component's loader data and Object's vtable. */
public abstract class ArrayKlass extends Klass {
  private final Klass component;
  private final BasicType elementType;
  private final int dimensions;

  ArrayKlass(
      Klass component,
      BasicType elementType,
      InstanceKlass object,
      List<InstanceKlass> arrayInterfaces) {
    super(
        "[".concat(component.fieldDescriptor()),
        (component.accessFlags() & Modifier.PUBLIC) | Modifier.FINAL | Modifier.ABSTRACT,
        component.loaderData(),
        object,
        arrayInterfaces);
    this.component = component;
    this.elementType = elementType;
    dimensions = component instanceof ArrayKlass inner ? inner.dimensions + 1 : 1;
  }

  /** The type of the elements, with one dimension fewer. */
  public final Klass component() {
    return component;
  }

  public final BasicType elementType() {
    return elementType;
  }

  public final int dimensions() {
    return dimensions;
  }

  @Override
  public final String externalName() {
    if (component instanceof InstanceKlass) {
      return "[L" + component.externalName() + ";";
    }
    return component instanceof ArrayKlass ? "[" + component.externalName() : name();
  }

  @Override
  final String fieldDescriptor() {
    return name();
  }
}
