package dev.mortise.core.natives.trace;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.meta.Method;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Which instruction produced each operand in one verified method. */
final class Provenance {
  private final Bytecode bytecode;
  private final MethodNode node;
  private final Frame<SourceValue>[] frames;

  Provenance(Method method) {
    bytecode = method.bytecode();
    node = new MethodNode(method.accessFlags(), method.name(), method.descriptor(), null, null);
    ClassVisitor onlyThisMethod =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int flags, String name, String descriptor, String signature, String[] exceptions) {
            return name.equals(node.name) && descriptor.equals(node.desc) ? node : null;
          }
        };
    new ClassReader(method.holder().file().bytes()).accept(onlyThisMethod, ClassReader.SKIP_FRAMES);
    try {
      frames = new Analyzer<>(new Producers()).analyze(method.holder().name(), node);
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException("cannot analyze " + method, e);
    }
  }

  AbstractInsnNode instructionAt(int bci) {
    int at = 0;
    for (AbstractInsnNode instruction : node.instructions) {
      if (instruction.getOpcode() >= 0) {
        if (at >= bci) {
          return instruction;
        }
        at = bytecode.next(at);
      }
    }
    throw new IllegalArgumentException("no instruction at " + bci);
  }

  /** The one producer of the operand that lies under so many others; null if there are several. */
  @Nullable AbstractInsnNode producer(AbstractInsnNode user, int depth) {
    Frame<SourceValue> frame = frames[indexOf(user)];
    Set<AbstractInsnNode> producers = frame.getStack(frame.getStackSize() - 1 - depth).insns;
    return producers.size() == 1 ? producers.iterator().next() : null;
  }

  boolean isWrittenBefore(AbstractInsnNode user, int local) {
    for (AbstractInsnNode writer : frames[indexOf(user)].getLocal(local).insns) {
      if (writer instanceof VarInsnNode && indexOf(writer) < indexOf(user)) {
        return true;
      }
    }
    return false;
  }

  /** The variable's name, if the class was compiled with them. */
  @Nullable String nameOf(VarInsnNode load) {
    for (LocalVariableNode variable : node.localVariables) {
      if (variable.index == load.var
          && indexOf(variable.start) < indexOf(load)
          && indexOf(load) < indexOf(variable.end)) {
        return variable.name;
      }
    }
    return null;
  }

  private int indexOf(AbstractInsnNode instruction) {
    return node.instructions.indexOf(instruction);
  }

  /** Casting, duplicating and swapping produce nothing new. */
  private static final class Producers extends SourceInterpreter {
    Producers() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction instanceof VarInsnNode ? super.copyOperation(instruction, value) : value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction.getOpcode() == Opcodes.CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }
  }
}
