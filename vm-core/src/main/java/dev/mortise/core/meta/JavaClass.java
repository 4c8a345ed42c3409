package dev.mortise.core.meta;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.FieldLayout;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.KlassMethod;
import dev.mortise.heap.oop.BasicType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A class or interface that came from a class file. */
public final class JavaClass extends InstanceKlass {
  /** The life of a class after loading (JVMS 5.4 and 5.5). */
  public enum State {
    LOADED,
    LINKED,
    INITIALIZING,
    INITIALIZED,
    FAILED
  }

  /** What a class is made of, before it exists. */
  public record Parts(
      String name,
      ClassFile file,
      Loader loader,
      ClassLoaderData data,
      @Nullable JavaClass superClass,
      List<InstanceKlass> interfaces,
      boolean hidden) {}

  private final ClassFile file;
  private final Loader loader;
  private final @Nullable JavaClass superClass;
  private final boolean hidden;
  private final List<Field> fields;
  private final List<Method> methods;
  private final Map<Integer, Object> resolvedConstants = new ConcurrentHashMap<>();
  private final Map<Integer, Object> resolvedCallSites = new ConcurrentHashMap<>();
  private volatile State state = State.LOADED;
  private volatile @Nullable JavaClass nestHost;
  private volatile @Nullable String nestFault;

  /**
   * Makes the class.
   *
   * @param fieldInfos the declared fields, then any that the VM adds
   * @param staticsStart where statics begin in a mirror
   */
  public JavaClass(
      Parts parts,
      InstanceKind kind,
      List<MemberInfo> fieldInfos,
      FieldLayout layout,
      int staticsStart,
      boolean hasFinalizer) {
    super(
        parts.name(),
        parts.file().accessFlags(),
        parts.data(),
        parts.superClass(),
        parts.interfaces(),
        kind,
        layout,
        hasFinalizer);
    file = parts.file();
    loader = parts.loader();
    superClass = parts.superClass();
    hidden = parts.hidden();
    fields = new ArrayList<>(fieldInfos.size());
    methods = new ArrayList<>(file.methods().size());
    for (MemberInfo info : fieldInfos) {
      int offset =
          layout.offset(fields.size()) + (Modifier.isStatic(info.accessFlags()) ? staticsStart : 0);
      fields.add(
          new Field(this, info, fields.size(), BasicType.of(info.descriptor().charAt(0)), offset));
    }
    for (MemberInfo info : file.methods()) {
      methods.add(new Method(this, info, methods.size()));
    }
    setMethods(methods.toArray(new KlassMethod[0]));
  }

  public ClassFile file() {
    return file;
  }

  public ConstantPool pool() {
    return file.pool();
  }

  /** The defining loader. */
  public Loader loader() {
    return loader;
  }

  public @Nullable JavaClass superClass() {
    return superClass;
  }

  public boolean isHidden() {
    return hidden;
  }

  /** Whether it belongs to the boot or platform loader, whose code is trusted. */
  public boolean isPrivileged() {
    return loader.isPrivileged();
  }

  public boolean isRecord() {
    return superClass != null
        && superClass.name().equals("java/lang/Record")
        && Modifier.isFinal(accessFlags())
        && file.attributes().find("Record") != Attributes.ABSENT;
  }

  public GuestModule module() {
    return loader.moduleOf(packageName());
  }

  /** A hidden class ends in "/suffix", which its internal name spells with a plus sign. */
  @Override
  public String externalName() {
    String dotted = super.externalName();
    int suffix = dotted.lastIndexOf('+');
    return hidden ? dotted.substring(0, suffix) + "/" + dotted.substring(suffix + 1) : dotted;
  }

  public State state() {
    return state;
  }

  public void setState(State state) {
    this.state = state;
  }

  public boolean isInitialized() {
    return state == State.INITIALIZED;
  }

  /** The nest host, or null until it has been determined. */
  public @Nullable JavaClass knownNestHost() {
    return nestHost;
  }

  public void setNestHost(JavaClass host) {
    nestHost = host;
  }

  /** Why its claim to a nest has been refused, if it has. */
  public @Nullable String nestFault() {
    return nestFault;
  }

  public void setNestFault(String fault) {
    nestFault = fault;
  }

  /** The run-time constant pool: by pool index, what an entry resolved to or how it failed. */
  public Map<Integer, Object> resolvedConstants() {
    return resolvedConstants;
  }

  /** Likewise for invokedynamic, where each instruction is resolved on its own. */
  public Map<Integer, Object> resolvedCallSites() {
    return resolvedCallSites;
  }

  /** The fields of the class file, then any that the VM added. */
  public List<Field> fields() {
    return fields;
  }

  public List<Field> declaredFields() {
    return fields.subList(0, file.fields().size());
  }

  public List<Method> methods() {
    return methods;
  }

  public @Nullable Method findDeclared(String name, String descriptor) {
    return (Method) declaredMethod(name, descriptor);
  }

  public @Nullable Field findDeclaredField(String name) {
    for (Field field : fields) {
      if (field.name().equals(name)) {
        return field;
      }
    }
    return null;
  }

  /** A field that the VM knows this JDK class, or a superclass, to have. */
  public Field field(String name) {
    for (JavaClass owner = this; owner != null; owner = owner.superClass) {
      Field field = owner.isPrivileged() ? owner.findDeclaredField(name) : null;
      if (field != null) {
        return field;
      }
    }
    throw new IllegalStateException("the class library has no field " + name() + "." + name);
  }

  /** A method that the VM knows this JDK class, or a superclass, to have. */
  public Method method(String name, String descriptor) {
    for (JavaClass owner = this; owner != null; owner = owner.superClass) {
      Method method = owner.findDeclared(name, descriptor);
      if (method != null) {
        return method;
      }
    }
    throw new IllegalStateException(
        "the class library has no method " + name() + "." + name + descriptor);
  }

  /** The only method of that name that this JDK class declares. */
  public Method method(String name) {
    Method found = null;
    for (Method method : methods) {
      if (method.name().equals(name)) {
        if (found != null) {
          throw new IllegalStateException(name() + "." + name + " is overloaded");
        }
        found = method;
      }
    }
    return found != null ? found : method(name, "");
  }
}
