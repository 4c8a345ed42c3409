package dev.mortise.core.natives.reflect;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** {@code java.lang.Class}. */
public record ClassNatives(Vm vm) {
  private static final int NEWEST_CLASS_FILE = Opcodes.V25;

  @Native
  public Klass forName0(
      JavaThread self, String name, boolean initialize, Handle loader, @Oop long caller) {
    if (name == null) {
      throw GuestThrow.nullPointer();
    }
    String internalName = name.replace('.', '/');
    Klass klass =
        name.isEmpty()
                || name.indexOf('/') >= 0
                || (name.charAt(0) != '[' && name.indexOf(';') >= 0)
            ? null
            : vm.loaders().find(self, vm.loaders().of(loader.oop()), internalName);
    if (klass == null) {
      throw GuestThrow.of("java/lang/ClassNotFoundException", internalName);
    }
    if (initialize && klass instanceof JavaClass type) {
      vm.initializer().initialized(self, type);
    }
    return klass;
  }

  @Native(leaf = true)
  public boolean isInstance(Klass klass, @Oop long object) {
    return object != Oops.NULL && vm.klasses().of(object).isSubtypeOf(klass);
  }

  @Native(leaf = true)
  public boolean isAssignableFrom(@Oop long mirror, @Oop long other) {
    return mirror == other
        || vm.objects().mirrored(other).isSubtypeOf(vm.objects().mirrored(mirror));
  }

  @Native(leaf = true)
  public static @Nullable Klass getSuperclass(Klass klass) {
    return klass.isInterface() ? null : klass.superKlass();
  }

  @Native(leaf = true)
  public static boolean isHidden(Klass klass) {
    return klass instanceof JavaClass type && type.isHidden();
  }

  @Native(leaf = true)
  public static boolean isRecord0(Klass klass) {
    return klass instanceof JavaClass type && type.isRecord();
  }

  @Native
  public @Oop long initClassName(JavaThread self, Klass klass) {
    long name = vm.strings().intern(self, klass.externalName());
    vm.objects().set(klass.mirror(), "name", name);
    return name;
  }

  @Native
  public @Oop long getInterfaces0(JavaThread self, Klass klass) {
    return vm.newClassArray(self, klass.interfaces());
  }

  @Native
  public Klass getPrimitiveClass(String name) {
    for (BasicType type : BasicType.values()) {
      if (type != BasicType.OBJECT && type.javaName().equals(name)) {
        return vm.core().primitive(type);
      }
    }
    throw GuestThrow.of("java/lang/ClassNotFoundException", name);
  }

  @Native
  public @Oop long getEnclosingMethod0(JavaThread self, Klass klass) {
    return klass instanceof JavaClass type ? nesting().enclosingMethod(self, type) : Oops.NULL;
  }

  @Native
  public @Nullable Klass getDeclaringClass0(JavaThread self, Klass klass) {
    return klass instanceof JavaClass type ? nesting().declaringClass(self, type) : null;
  }

  @Native
  public static @Nullable String getSimpleBinaryName0(Klass klass) {
    ClassFile.InnerClass row = klass instanceof JavaClass type ? type.file().asInnerClass() : null;
    return row == null ? null : row.simpleName();
  }

  @Native
  public @Oop long getDeclaredClasses0(JavaThread self, Klass klass) {
    return vm.newClassArray(
        self, klass instanceof JavaClass type ? nesting().memberClasses(self, type) : List.of());
  }

  @Native
  public Klass getNestHost0(JavaThread self, Klass klass) {
    return klass instanceof JavaClass type ? vm.resolver().access().nestHost(self, type) : klass;
  }

  @Native
  public @Oop long getNestMembers0(JavaThread self, Klass klass) {
    return vm.newClassArray(
        self, klass instanceof JavaClass type ? nesting().nestMembers(self, type) : List.of(klass));
  }

  @Native
  public @Oop long getPermittedSubclasses0(JavaThread self, Klass klass) {
    return klass instanceof JavaClass type && type.file().isSealed()
        ? vm.newClassArray(self, nesting().loadable(self, type, "PermittedSubclasses"))
        : Oops.NULL;
  }

  @Native
  public static @Nullable String getGenericSignature0(Klass klass) {
    return klass instanceof JavaClass type ? type.file().attributes().text("Signature") : null;
  }

  @Native
  public static byte @Nullable [] getRawAnnotations(Klass klass) {
    return attribute(klass, Attributes.ANNOTATIONS);
  }

  @Native
  public static byte @Nullable [] getRawTypeAnnotations(Klass klass) {
    return attribute(klass, Attributes.TYPE_ANNOTATIONS);
  }

  private static byte @Nullable [] attribute(Klass klass, String name) {
    return klass instanceof JavaClass type ? type.file().attributes().bytes(name) : null;
  }

  @Native
  public @Oop long getConstantPool(JavaThread self, Klass klass) {
    if (!(klass instanceof JavaClass)) {
      return Oops.NULL;
    }
    long pool =
        vm.objects().newInstance(self, vm.bootClass(self, "jdk/internal/reflect/ConstantPool"));
    vm.objects().set(pool, "constantPoolOop", klass.mirror());
    return pool;
  }

  @Native
  public @Oop long getDeclaredFields0(JavaThread self, Klass klass, boolean publicOnly) {
    List<Field> fields = new ArrayList<>();
    if (klass instanceof JavaClass type) {
      vm.initializer().link(self, type);
      for (Field field : type.declaredFields()) {
        if (!publicOnly || Modifier.isPublic(field.accessFlags())) {
          fields.add(field);
        }
      }
    }
    return vm.newArray(
        self, vm.bootClass(self, Members.FIELD), fields, field -> members().reflect(self, field));
  }

  @Native
  public @Oop long getDeclaredMethods0(JavaThread self, Klass klass, boolean publicOnly) {
    return executables(self, klass, publicOnly, false);
  }

  @Native
  public @Oop long getDeclaredConstructors0(JavaThread self, Klass klass, boolean publicOnly) {
    return executables(self, klass, publicOnly, true);
  }

  private @Oop long executables(
      JavaThread self, Klass klass, boolean publicOnly, boolean constructors) {
    List<Method> methods = new ArrayList<>();
    if (klass instanceof JavaClass type) {
      vm.initializer().link(self, type);
      for (Method method : type.methods()) {
        boolean wanted = constructors ? method.isConstructor() : !method.name().startsWith("<");
        if (wanted && (!publicOnly || method.isPublic())) {
          methods.add(method);
        }
      }
    }
    JavaClass component = vm.bootClass(self, constructors ? Members.CONSTRUCTOR : Members.METHOD);
    return vm.newArray(self, component, methods, method -> members().reflect(self, method));
  }

  @Native
  public @Oop long getRecordComponents0(JavaThread self, Klass klass) {
    return klass instanceof JavaClass type && type.isRecord()
        ? members().recordComponents(self, type)
        : Oops.NULL;
  }

  @Native
  public boolean desiredAssertionStatus0(Klass klass) {
    return new AssertionDirectives(vm).areEnabledIn(klass);
  }

  @Native(leaf = true)
  public static int getClassFileVersion0(Klass klass) {
    return klass instanceof JavaClass type
        ? type.file().minorVersion() << 16 | type.file().majorVersion()
        : NEWEST_CLASS_FILE;
  }

  @Native(leaf = true)
  public static int getClassAccessFlagsRaw0(Klass klass) {
    return klass.accessFlags();
  }

  private Nesting nesting() {
    return new Nesting(vm);
  }

  private Members members() {
    return new Members(vm);
  }
}
