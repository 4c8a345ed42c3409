package dev.mortise.heap.klass;

import java.lang.reflect.Modifier;

/** A method, as far as dispatch needs to know it. */
public abstract class KlassMethod {
  static final int NOT_DISPATCHED = -1;

  private final InstanceKlass holder;
  private final String name;
  private final String descriptor;
  private final int accessFlags;
  int tableIndex = NOT_DISPATCHED;

  protected KlassMethod(InstanceKlass holder, String name, String descriptor, int accessFlags) {
    this.holder = holder;
    this.name = name;
    this.descriptor = descriptor;
    this.accessFlags = accessFlags;
  }

  public InstanceKlass holder() {
    return holder;
  }

  public final String name() {
    return name;
  }

  public final String descriptor() {
    return descriptor;
  }

  public final int accessFlags() {
    return accessFlags;
  }

  public final boolean isStatic() {
    return (accessFlags & Modifier.STATIC) != 0;
  }

  public final boolean isPrivate() {
    return (accessFlags & Modifier.PRIVATE) != 0;
  }

  public final boolean isPublic() {
    return (accessFlags & Modifier.PUBLIC) != 0;
  }

  public final boolean isProtected() {
    return (accessFlags & Modifier.PROTECTED) != 0;
  }

  public final boolean isFinal() {
    return (accessFlags & Modifier.FINAL) != 0;
  }

  public final boolean isAbstract() {
    return (accessFlags & Modifier.ABSTRACT) != 0;
  }

  /** The vtable slot, or the index in its interface; -1 if the method is never dispatched. */
  public final int tableIndex() {
    return tableIndex;
  }

  final boolean takesPartInDispatch() {
    return (accessFlags & (Modifier.STATIC | Modifier.PRIVATE)) == 0 && name.charAt(0) != '<';
  }

  final boolean isInheritedEverywhere() {
    return (accessFlags & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  @Override
  public String toString() {
    return holder.externalName() + "." + name + descriptor;
  }
}
