package dev.mortise.core.natives.reflect;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Converts between the VM's members and the guest's Field, Method and Constructor objects. */
public record Members(Vm vm) {
  static final String FIELD = "java/lang/reflect/Field";
  static final String METHOD = "java/lang/reflect/Method";
  static final String CONSTRUCTOR = "java/lang/reflect/Constructor";

  private static final int FIELD_MODIFIERS =
      Modifier.fieldModifiers() | Opcodes.ACC_ENUM | Opcodes.ACC_SYNTHETIC;
  private static final int METHOD_MODIFIERS =
      Modifier.methodModifiers() | Opcodes.ACC_BRIDGE | Opcodes.ACC_VARARGS | Opcodes.ACC_SYNTHETIC;

  public Field field(@Oop long reflected) {
    return holder(reflected).fields().get(vm.objects().getInt(reflected, "slot"));
  }

  /** The method behind a Method or a Constructor. */
  public Method method(@Oop long reflected) {
    return holder(reflected).methods().get(vm.objects().getInt(reflected, "slot"));
  }

  private JavaClass holder(@Oop long reflected) {
    return (JavaClass) vm.objects().mirrored(vm.objects().get(reflected, "clazz"));
  }

  public @Oop long reflect(JavaThread self, Field field) {
    Klass type = load(self, field.holder(), field.descriptor());
    Handle object = newMember(self, FIELD, field.holder(), field.info());
    set(object, "name", vm.strings().intern(self, field.name()));
    set(object, "type", type.mirror());
    set(object, "slot", field.index());
    set(object, "modifiers", field.accessFlags() & FIELD_MODIFIERS);
    set(object, "trustedFinal", field.isTrustedFinal() ? 1 : 0);
    return object.oop();
  }

  /** A Constructor for a constructor, and otherwise a Method. */
  public @Oop long reflect(JavaThread self, Method method) {
    JavaClass holder = method.holder();
    Attributes attributes = method.info().attributes();
    Handle object =
        newMember(self, method.isConstructor() ? CONSTRUCTOR : METHOD, holder, method.info());
    set(object, "slot", method.index());
    set(object, "modifiers", method.accessFlags() & METHOD_MODIFIERS);
    set(object, "parameterTypes", vm.newClassArray(self, parameterTypes(self, method)));
    if (!method.isConstructor()) {
      set(object, "returnType", load(self, holder, method.signature().resultDescriptor()).mirror());
      set(object, "name", vm.strings().intern(self, method.name()));
      setBytes(self, object, "annotationDefault", attributes.bytes("AnnotationDefault"));
    }
    List<Klass> exceptions = new ArrayList<>();
    for (int index : attributes.indexes("Exceptions")) {
      exceptions.add(vm.loaders().load(self, holder.loader(), holder.pool().text(index)));
    }
    set(object, "exceptionTypes", vm.newClassArray(self, exceptions));
    setBytes(
        self,
        object,
        "parameterAnnotations",
        attributes.bytes("RuntimeVisibleParameterAnnotations"));
    return object.oop();
  }

  List<Klass> parameterTypes(JavaThread self, Method method) {
    List<Klass> types = new ArrayList<>();
    for (String descriptor : method.signature().parameterDescriptors()) {
      types.add(load(self, method.holder(), descriptor));
    }
    return types;
  }

  @Oop
  long recordComponents(JavaThread self, JavaClass record) {
    return vm.newArray(
        self,
        vm.bootClass(self, "java/lang/reflect/RecordComponent"),
        record.file().recordComponents(),
        component -> recordComponent(self, record, component));
  }

  private @Oop long recordComponent(JavaThread self, JavaClass record, MemberInfo component) {
    Handle object = newMember(self, "java/lang/reflect/RecordComponent", record, component);
    set(object, "name", vm.strings().intern(self, component.name()));
    set(object, "type", load(self, record, component.descriptor()).mirror());
    Method accessor = record.findDeclared(component.name(), "()" + component.descriptor());
    set(object, "accessor", accessor == null ? Oops.NULL : reflect(self, accessor));
    setBytes(
        self, object, "typeAnnotations", component.attributes().bytes(Attributes.TYPE_ANNOTATIONS));
    return object.oop();
  }

  /** Fills in what every kind of member has. */
  private Handle newMember(JavaThread self, String kind, JavaClass holder, MemberInfo info) {
    Handle object = self.handle(vm.objects().newInstance(self, vm.bootClass(self, kind)));
    set(object, "clazz", holder.mirror());
    set(object, "signature", vm.strings().create(self, info.attributes().text("Signature")));
    setBytes(self, object, "annotations", info.attributes().bytes(Attributes.ANNOTATIONS));
    return object;
  }

  private Klass load(JavaThread self, JavaClass from, String descriptor) {
    return vm.loaders().loadType(self, from.loader(), descriptor);
  }

  private void setBytes(JavaThread self, Handle object, String field, byte @Nullable [] bytes) {
    set(object, field, vm.objects().newBytes(self, bytes));
  }

  /** Reads the handle only after the value, which may have moved it, was computed. */
  private void set(Handle object, String field, long value) {
    vm.objects().set(object.oop(), field, value);
  }
}
