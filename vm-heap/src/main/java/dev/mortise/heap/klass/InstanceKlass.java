package dev.mortise.heap.klass;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class or an interface. Construct it, call {@link #setMethods}, and then register it. */
@SuppressWarnings("ReferenceEquality")
public class InstanceKlass extends Klass {
  private static final MethodIndex NO_DECLARED_METHODS = new MethodIndex(NO_METHODS);

  private final InstanceKind kind;
  private final FieldLayout layout;
  private final int instanceBytes;
  private final boolean hasFinalizer;
  private final String packageName;

  /** One table for each secondary super, filled on demand. Racing threads write the same values. */
  private final @Nullable KlassMethod[] @Nullable [] itables;

  private MethodIndex declared = NO_DECLARED_METHODS;
  private int interfaceMethodCount;

  public InstanceKlass(
      String name,
      int accessFlags,
      ClassLoaderData loaderData,
      @Nullable InstanceKlass superKlass,
      List<InstanceKlass> interfaces,
      InstanceKind kind,
      FieldLayout layout,
      boolean hasFinalizer) {
    super(name, accessFlags, loaderData, superKlass, interfaces);
    this.kind = kind;
    this.layout = layout;
    this.hasFinalizer = hasFinalizer;
    instanceBytes = layout.instanceBytes();
    packageName = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    itables = new KlassMethod[secondarySupers.length][];
  }

  public final int instanceBytes() {
    return instanceBytes;
  }

  public final FieldLayout layout() {
    return layout;
  }

  public final InstanceKind kind() {
    return kind;
  }

  public final boolean hasFinalizer() {
    return hasFinalizer;
  }

  /** The internal form; empty for the unnamed package. */
  public final String packageName() {
    return packageName;
  }

  /** Whether both are in one run-time package: the same name and the same defining loader. */
  public final boolean isSamePackage(InstanceKlass other) {
    return loaderData().owner() == other.loaderData().owner()
        && packageName.equals(other.packageName);
  }

  /** Takes the declared methods, gives them their table indexes and builds the vtable. */
  public final void setMethods(KlassMethod[] methods) {
    declared = new MethodIndex(methods);
    if (isInterface()) {
      interfaceMethodCount = Vtables.numberInterfaceMethods(methods);
    } else {
      vtable = Vtables.build(this, methods);
    }
  }

  public @Nullable KlassMethod declaredMethod(String name, String descriptor) {
    return declared.find(name, descriptor);
  }

  /** The maximally-specific superinterface methods of JVMS 5.4.3.3, abstract ones included. */
  public final List<KlassMethod> maximallySpecific(String name, String descriptor) {
    List<KlassMethod> candidates = new ArrayList<>();
    for (InstanceKlass anInterface : secondarySupers) {
      KlassMethod method = anInterface.declared.find(name, descriptor);
      if (method != null && method.takesPartInDispatch()) {
        candidates.add(method);
      }
    }
    List<KlassMethod> result = new ArrayList<>();
    for (KlassMethod candidate : candidates) {
      if (!isRedeclared(candidate, candidates)) {
        result.add(candidate);
      }
    }
    return result;
  }

  private static boolean isRedeclared(KlassMethod method, List<KlassMethod> candidates) {
    for (KlassMethod other : candidates) {
      if (other.holder().secondaryIndex(method.holder()) >= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns what JVMS 5.4.6 selects for a call of an interface's method on an instance of this
   * class. Null means that the call fails: the interface is not implemented, or no single, public,
   * non-abstract method is selected.
   */
  public final @Nullable KlassMethod itableEntry(KlassMethod interfaceMethod) {
    int position = secondaryIndex(interfaceMethod.holder());
    int index = interfaceMethod.tableIndex;
    if (position < 0 || index < 0) {
      return null;
    }
    @Nullable KlassMethod[] itable = itables[position];
    if (itable == null) {
      itable = new KlassMethod[secondarySupers[position].interfaceMethodCount];
      itables[position] = itable;
    }
    KlassMethod entry = itable[index];
    if (entry == null) {
      entry = select(interfaceMethod.name(), interfaceMethod.descriptor());
      itable[index] = entry;
    }
    return entry;
  }

  private @Nullable KlassMethod select(String name, String descriptor) {
    for (InstanceKlass klass = this; klass != null; klass = klass.superKlass()) {
      KlassMethod method = klass.declared.find(name, descriptor);
      if (method != null && method.takesPartInDispatch()) {
        return method.isPublic() && !method.isAbstract() ? method : null;
      }
    }
    KlassMethod selected = null;
    for (KlassMethod method : maximallySpecific(name, descriptor)) {
      if (!method.isAbstract()) {
        if (selected != null) {
          return null;
        }
        selected = method;
      }
    }
    return selected;
  }

  @Override
  final String fieldDescriptor() {
    return "L" + name() + ";";
  }
}
