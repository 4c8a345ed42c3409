package dev.mortise.core.object;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.GuestModule;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Origins;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.oop.Handle;
import java.lang.reflect.Modifier;
import org.objectweb.asm.Opcodes;

/** Gives each klass its {@code java.lang.Class}. */
public final class Mirrors {
  private static final int VISIBILITY = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;
  private static final int SEALED_OFF = Modifier.ABSTRACT | Modifier.FINAL;
  private static final int WRITTEN_FLAGS = 0x7FFF & ~Opcodes.ACC_SUPER;

  private final GuestObjects objects;
  private final Field module;
  private final Field classLoader;
  private final Field modifiers;
  private final Field protectionDomain;

  public Mirrors(GuestObjects objects) {
    this.objects = objects;
    JavaClass type = objects.core().classClass;
    module = type.field("module");
    classLoader = type.field("classLoader");
    modifiers = type.field("modifiers");
    protectionDomain = type.field("protectionDomain");
  }

  public void create(JavaThread self, Klass klass, Handle domain) {
    long mirror =
        GuestObjects.orExhausted(
            objects.heap().allocateMirror(self, objects.core().classClass, klass));
    objects.set(mirror, classLoader, klass.loaderData().loader());
    objects.set(mirror, modifiers, modifiersOf(klass));
    objects.set(mirror, protectionDomain, domain.oop());
    if (klass instanceof ArrayKlass array) {
      objects.set(mirror, "componentType", array.component().mirror());
    } else if (klass instanceof PrimitiveKlass) {
      objects.set(mirror, "primitive", 1);
    }
    klass.setMirror(mirror);
    assignModule(klass);
  }

  /** Sets the mirror's module; repeated for the classes that are older than java.base's Module. */
  public void assignModule(Klass klass) {
    objects.set(klass.mirror(), module, moduleOf(klass).object().oop());
  }

  public static GuestModule moduleOf(Klass klass) {
    return Origins.moduleOf(klass);
  }

  /** {@code Class.getModifiers}, where a nested class has the flags of its InnerClasses row. */
  private static int modifiersOf(Klass klass) {
    if (klass instanceof JavaClass type) {
      ClassFile.InnerClass row = type.file().asInnerClass();
      return (row == null ? type.accessFlags() : row.accessFlags()) & WRITTEN_FLAGS;
    }
    return SEALED_OFF
        | (klass instanceof ArrayKlass array
            ? modifiersOf(array.component()) & VISIBILITY
            : Modifier.PUBLIC);
  }
}
