package dev.mortise.core.compiler;

import static dev.mortise.heap.memory.Memory.UNSAFE;
import static java.util.Objects.requireNonNull;

import dev.mortise.core.meta.Method;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The hidden class of one compilation. The host unloads it when nothing refers to its entry. */
final class HostClass {
  private static final String SUPER = Type.getInternalName(CompiledEntry.class);
  private static final String LOOKUPS = Type.getInternalName(MethodHandles.class);
  private static final String LOOKUP = MethodHandles.Lookup.class.descriptorString();

  private static final String ENTRY = "entry";
  private static final String ENTRY_TYPE = CompiledEntry.class.descriptorString();

  final String name;

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final IdentityHashMap<Object, HostMember> fieldOf = new IdentityHashMap<>();
  private final List<Object> values = new ArrayList<>();

  /** The name shows in the host's logs and profiles, and the launcher's flags match its start. */
  HostClass(Method method) {
    StringBuilder text = new StringBuilder("dev/mortise/core/compiler/Guest_");
    String holder = method.holder().name();
    String label = holder.substring(holder.lastIndexOf('/') + 1) + "_" + method.name();
    for (int i = 0; i < label.length(); i++) {
      text.append(Character.isLetterOrDigit(label.charAt(i)) ? label.charAt(i) : '_');
    }
    name = text.toString();
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, name, null, SUPER, null);
    writer.visitField(Opcodes.ACC_STATIC, ENTRY, ENTRY_TYPE, null, null);
  }

  MethodVisitor beginInvoke() {
    MethodVisitor code =
        writer.visitMethod(Opcodes.ACC_PUBLIC, "invoke", HostCalls.INVOKE.descriptor(), null, null);
    // Into any other method the host stops inlining when it has made 18,000 nodes, dead or alive.
    code.visitAnnotation("Ljava/lang/invoke/LambdaForm$Compiled;", true).visitEnd();
    return code;
  }

  /** Pushes a host object from a static final field. */
  void load(MethodVisitor code, Object value, Class<?> type) {
    HostMember field = fieldOf.get(value);
    if (field == null) {
      field = new HostMember(Opcodes.GETSTATIC, name, "c" + values.size(), type.descriptorString());
      writer.visitField(
          Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, field.name(), field.descriptor(), null, null);
      fieldOf.put(value, field);
      values.add(value);
    }
    field.emit(code);
  }

  /** Pushes what {@code this} would, which then takes up no register. */
  void loadEntry(MethodVisitor code) {
    code.visitFieldInsn(Opcodes.GETSTATIC, name, ENTRY, ENTRY_TYPE);
  }

  CompiledEntry define(CompiledCode code) {
    writeInitializer();
    try {
      Class<?> type = PrivilegedClasses.define(name, writer.toByteArray(), values.toArray());
      // The class has no constructor, for which reflection would spin method handles each time.
      CompiledEntry entry = (CompiledEntry) UNSAFE.allocateInstance(type);
      entry.code = code;
      Field field = type.getDeclaredField(ENTRY);
      UNSAFE.putReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field), entry);
      UNSAFE.storeFence();
      return entry;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot define " + name, e);
    }
  }

  private void writeInitializer() {
    MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, LOOKUPS, "lookup", "()" + LOOKUP, false);
    code.visitLdcInsn("_");
    code.visitLdcInsn(Type.getType(Object.class));
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        LOOKUPS,
        "classData",
        "(" + LOOKUP + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;",
        false);
    code.visitTypeInsn(Opcodes.CHECKCAST, "[Ljava/lang/Object;");
    for (int i = 0; i < values.size(); i++) {
      HostMember field = requireNonNull(fieldOf.get(values.get(i)));
      code.visitInsn(Opcodes.DUP);
      code.visitIntInsn(Opcodes.SIPUSH, i);
      code.visitInsn(Opcodes.AALOAD);
      code.visitTypeInsn(Opcodes.CHECKCAST, Type.getType(field.descriptor()).getInternalName());
      code.visitFieldInsn(Opcodes.PUTSTATIC, name, field.name(), field.descriptor());
    }
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
  }
}
