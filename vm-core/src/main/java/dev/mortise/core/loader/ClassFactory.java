package dev.mortise.core.loader;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.meta.GuestModule;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.object.InjectedFields;
import dev.mortise.heap.klass.FieldLayout;
import dev.mortise.heap.klass.FieldSpec;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.sync.locks.Locks;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Lays out and registers a class whose supertypes are loaded. Needs no thread and no guest heap.
 */
public final class ClassFactory {
  private static final String CONTENDED = "Ljdk/internal/vm/annotation/Contended;";

  private final ObjectModel model;
  private final KlassTable klasses;
  private final Locks locks;
  private final BootImage image;
  private final int staticsStart;

  public ClassFactory(ObjectModel model, KlassTable klasses, Locks locks, BootImage image) {
    this.model = model;
    this.klasses = klasses;
    this.locks = locks;
    this.image = image;
    staticsStart =
        FieldLayout.of(
                model, null, specs(InjectedFields.withInjected(baseFile("java/lang/Class")), false))
            .instanceBytes();
  }

  public JavaClass create(JavaClass.Parts parts) {
    JavaClass parent = parts.superClass();
    boolean privileged = parts.loader().isPrivileged();
    List<MemberInfo> fields =
        parts.loader().isBoot() ? InjectedFields.withInjected(parts.file()) : parts.file().fields();
    FieldLayout layout =
        FieldLayout.of(
            model,
            parent == null ? null : parent.layout(),
            specs(fields, privileged),
            privileged && parts.file().attributes().hasAnnotation(CONTENDED));
    JavaClass type =
        new JavaClass(parts, kindOf(parts), fields, layout, staticsStart, hasFinalizer(parts));
    register(type);
    return type;
  }

  public void register(Klass klass) {
    klasses.register(klass);
    klass.setPrototypeMark(locks.prototypeMark(klass));
  }

  /** Loads a class of java.base before there are threads or mirrors. */
  public JavaClass loadPrimordial(Loader boot, String name) {
    if (boot.find(name) instanceof JavaClass known) {
      return known;
    }
    ClassFile file = baseFile(name);
    String superName = file.superName();
    JavaClass parent = superName == null ? null : loadPrimordial(boot, superName);
    List<InstanceKlass> interfaces = new ArrayList<>();
    for (String interfaceName : file.interfaceNames()) {
      interfaces.add(loadPrimordial(boot, interfaceName));
    }
    return (JavaClass)
        boot.record(
            create(new JavaClass.Parts(name, file, boot, boot.data(), parent, interfaces, false)));
  }

  private ClassFile baseFile(String name) {
    return new ClassFile(Objects.requireNonNull(image.read(GuestModule.JAVA_BASE, name), name));
  }

  private static List<FieldSpec> specs(List<MemberInfo> fields, boolean honourContended) {
    List<FieldSpec> specs = new ArrayList<>(fields.size());
    for (MemberInfo field : fields) {
      specs.add(
          new FieldSpec(
              BasicType.of(field.descriptor().charAt(0)),
              Modifier.isStatic(field.accessFlags()),
              honourContended ? contendedGroup(field.attributes()) : FieldSpec.NOT_CONTENDED));
    }
    return specs;
  }

  /** A named group is numbered by the pool index of its name. */
  private static int contendedGroup(Attributes attributes) {
    int annotation = attributes.annotation(CONTENDED);
    if (annotation == Attributes.ABSENT) {
      return FieldSpec.NOT_CONTENDED;
    }
    boolean named = attributes.reader().readUnsignedShort(annotation + 2) > 0;
    return named ? attributes.reader().readUnsignedShort(annotation + 7) : FieldSpec.OWN_GROUP;
  }

  private static InstanceKind kindOf(JavaClass.Parts parts) {
    JavaClass parent = parts.superClass();
    return switch (parts.loader().isBoot() ? parts.name() : "") {
      case "java/lang/Class" -> InstanceKind.MIRROR;
      case "java/lang/ClassLoader" -> InstanceKind.CLASS_LOADER;
      case "java/lang/ref/SoftReference" -> InstanceKind.SOFT_REFERENCE;
      case "java/lang/ref/WeakReference" -> InstanceKind.WEAK_REFERENCE;
      case "java/lang/ref/FinalReference" -> InstanceKind.FINAL_REFERENCE;
      case "java/lang/ref/PhantomReference" -> InstanceKind.PHANTOM_REFERENCE;
      default -> parent == null ? InstanceKind.PLAIN : parent.kind();
    };
  }

  /** An empty {@code finalize} opts out, as in Object and Enum. */
  private static boolean hasFinalizer(JavaClass.Parts parts) {
    for (MemberInfo method : parts.file().methods()) {
      if (method.name().equals("finalize")
          && method.descriptor().equals("()V")
          && !Modifier.isStatic(method.accessFlags())) {
        return method.attributes().find("Code") == Attributes.ABSENT
            || new Bytecode(method).length() > 1;
      }
    }
    JavaClass parent = parts.superClass();
    return parent != null && parent.hasFinalizer();
  }
}
