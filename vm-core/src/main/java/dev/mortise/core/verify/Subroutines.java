package dev.mortise.core.verify;

import dev.mortise.core.classfile.Attributes;
import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.classfile.MemberInfo;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Inlines the subroutines of old class files, so that nothing else need know jsr and ret. */
public final class Subroutines {
  private Subroutines() {}

  /** The class without subroutines. Where they make no sense they stay, and fail verification. */
  public static ClassFile inline(ClassFile file) {
    try {
      Set<String> methods = file.majorVersion() > Opcodes.V1_6 ? Set.of() : withSubroutines(file);
      return methods.isEmpty() ? file : new ClassFile(ClassInliner.rewrite(file, methods));
    } catch (RuntimeException | AssertionError senseless) {
      // ASM reports bad code with whatever exception it runs into.
      return file;
    }
  }

  private static Set<String> withSubroutines(ClassFile file) {
    Set<String> methods = new HashSet<>();
    for (MemberInfo method : file.methods()) {
      if (method.attributes().find("Code") != Attributes.ABSENT
          && new Instructions(new Bytecode(method), file.majorVersion()).hasSubroutines()) {
        methods.add(method.name() + method.descriptor());
      }
    }
    return methods;
  }

  private static final class ClassInliner extends ClassVisitor {
    private final Set<String> methods;

    private ClassInliner(ClassWriter writer, Set<String> methods) {
      super(Opcodes.ASM9, writer);
      this.methods = methods;
    }

    static byte[] rewrite(ClassFile file, Set<String> methods) {
      ClassReader reader = new ClassReader(file.bytes());
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(new ClassInliner(writer, methods), ClassReader.SKIP_FRAMES);
      byte[] rewritten = writer.toByteArray();
      ClassFormat.check(rewritten, file.name(), false);
      return rewritten;
    }

    @Override
    public MethodVisitor visitMethod(
        int flags, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor writer = super.visitMethod(flags, name, descriptor, signature, exceptions);
      return methods.contains(name + descriptor)
          ? new MethodInliner(writer, flags, name, descriptor)
          : writer;
    }
  }

  /** Nested subroutines multiply, so a marker before each call counts its copies. */
  private static final class MethodInliner extends JSRInlinerAdapter {
    private static final int MAX_CALLS = 4096;

    private int calls;

    MethodInliner(MethodVisitor writer, int flags, String name, String descriptor) {
      super(Opcodes.ASM9, writer, flags, name, descriptor, null, null);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      if (opcode == Opcodes.JSR) {
        instructions.add(new CallMarker());
      }
      super.visitJumpInsn(opcode, target);
    }

    /**
     * The inliner keeps code that a subroutine shares with its caller only once, and can redirect a
     * jump there but not a fall-through. Shared code starts at a jump target, so jump to each.
     */
    @Override
    public void visitEnd() {
      Set<LabelNode> targets = new HashSet<>();
      for (AbstractInsnNode instruction : instructions) {
        if (instruction instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.JSR) {
          targets.add(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
          targets.add(table.dflt);
          targets.addAll(table.labels);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
          targets.add(lookup.dflt);
          targets.addAll(lookup.labels);
        }
      }
      for (LabelNode target : targets) {
        instructions.insertBefore(target, new JumpInsnNode(Opcodes.GOTO, target));
      }
      super.visitEnd();
    }

    private final class CallMarker extends InsnNode {
      CallMarker() {
        super(Opcodes.NOP);
      }

      @Override
      public AbstractInsnNode clone(Map<LabelNode, LabelNode> labels) {
        Rejection.unless(++calls <= MAX_CALLS, "Too many subroutine calls");
        return super.clone(labels);
      }
    }
  }
}
