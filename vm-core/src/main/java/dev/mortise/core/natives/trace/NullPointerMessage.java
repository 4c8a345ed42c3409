package dev.mortise.core.natives.trace;

import static org.objectweb.asm.Opcodes.*;

import dev.mortise.core.meta.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Says what an instruction failed to do, and which expression was null (JEP 358). */
final class NullPointerMessage {
  /** How many steps of an expression are spelled out. */
  private static final int MAX_DETAIL = 5;

  private static final List<String> ARRAY_KINDS =
      List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

  /** The operand that was null lies under so many others. */
  private record Failure(String action, int depth) {}

  private final Method method;
  private final Provenance provenance;

  private NullPointerMessage(Method method) {
    this.method = method;
    provenance = new Provenance(method);
  }

  /** Null where the program itself made the exception. */
  static @Nullable String of(Method method, int bci) {
    if (bci < 0 || bci >= method.bytecode().length()) {
      return null;
    }
    try {
      return new NullPointerMessage(method).explain(bci);
    } catch (RuntimeException unreadable) {
      // ASM also reads annotations and dead code, which no check has vouched for.
      return null;
    }
  }

  private @Nullable String explain(int bci) {
    AbstractInsnNode failed = provenance.instructionAt(bci);
    Failure failure = failureOf(failed);
    if (failure == null) {
      return null;
    }
    String culprit = operand(failed, failure.depth(), MAX_DETAIL);
    if (culprit == null) {
      return failure.action();
    }
    boolean returned = provenance.producer(failed, failure.depth()) instanceof MethodInsnNode;
    return failure.action()
        + " because "
        + (returned ? "the return value of \"" : "\"")
        + culprit
        + "\" is null";
  }

  private static @Nullable Failure failureOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return switch (opcode) {
      case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD ->
          new Failure("Cannot load from " + ARRAY_KINDS.get(opcode - IALOAD) + " array", 1);
      case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE ->
          new Failure("Cannot store to " + ARRAY_KINDS.get(opcode - IASTORE) + " array", 2);
      case ARRAYLENGTH -> new Failure("Cannot read the array length", 0);
      case ATHROW -> new Failure("Cannot throw exception", 0);
      case MONITORENTER -> new Failure("Cannot enter synchronized block", 0);
      case MONITOREXIT -> new Failure("Cannot exit synchronized block", 0);
      case GETFIELD ->
          new Failure("Cannot read field \"" + ((FieldInsnNode) instruction).name + "\"", 0);
      case PUTFIELD ->
          new Failure("Cannot assign field \"" + ((FieldInsnNode) instruction).name + "\"", 1);
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE -> {
        MethodInsnNode call = (MethodInsnNode) instruction;
        yield call.name.equals("<init>")
            ? null
            : new Failure("Cannot invoke \"" + show(call) + "\"", Type.getArgumentCount(call.desc));
      }
      default -> null;
    };
  }

  /** The expression that gave an operand, as far as it can be told. */
  private @Nullable String operand(AbstractInsnNode user, int depth, int detail) {
    AbstractInsnNode source = detail > 0 ? provenance.producer(user, depth) : null;
    if (source == null) {
      return null;
    }
    return switch (source.getOpcode()) {
      case ILOAD, ALOAD -> local((VarInsnNode) source, user);
      case ACONST_NULL -> "null";
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
          Integer.toString(source.getOpcode() - ICONST_0);
      case BIPUSH, SIPUSH -> Integer.toString(((IntInsnNode) source).operand);
      case IALOAD, AALOAD ->
          Objects.requireNonNullElse(operand(source, 1, detail - 1), "...")
              + "["
              + Objects.requireNonNullElse(operand(source, 0, detail), "...")
              + "]";
      case GETSTATIC ->
          className(((FieldInsnNode) source).owner) + "." + ((FieldInsnNode) source).name;
      case GETFIELD -> {
        String object = operand(source, 0, detail - 1);
        yield (object == null ? "" : object + ".") + ((FieldInsnNode) source).name;
      }
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
          show((MethodInsnNode) source);
      default -> null;
    };
  }

  private String local(VarInsnNode load, AbstractInsnNode user) {
    String name = provenance.nameOf(load);
    if (name != null) {
      return name;
    }
    if (!provenance.isWrittenBefore(user, load.var)) {
      if (load.var == 0 && !method.isStatic()) {
        return "this";
      }
      int end = method.isStatic() ? 0 : 1;
      Type[] parameters = Type.getArgumentTypes(method.descriptor());
      for (int i = 0; i < parameters.length; i++) {
        end += parameters[i].getSize();
        if (load.var < end) {
          return "<parameter" + (i + 1) + ">";
        }
      }
    }
    return "<local" + load.var + ">";
  }

  private static String show(MethodInsnNode call) {
    List<String> parameters = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(call.desc)) {
      String name = parameter.getClassName();
      parameters.add(
          name.startsWith("java.lang.Object") || name.startsWith("java.lang.String")
              ? name.substring("java.lang.".length())
              : name);
    }
    return className(call.owner) + "." + call.name + "(" + String.join(", ", parameters) + ")";
  }

  private static String className(String internalName) {
    return switch (internalName) {
      case "java/lang/Object" -> "Object";
      case "java/lang/String" -> "String";
      default -> internalName.replace('/', '.');
    };
  }
}
