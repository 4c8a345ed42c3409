package dev.mortise.core.compiler;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.util.Arrays;
import java.util.Random;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Writes methods whose blocks jump to each other at random, as no Java source can. */
final class RandomJumps {
  private static final int BLOCKS = 6;
  private static final int CALLS = 40;

  private RandomJumps() {}

  static byte[] classFile(long seed, int methods) {
    ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    file.visit(Opcodes.V17, ACC_PUBLIC, "Generated", null, "java/lang/Object", null);
    Random random = new Random(seed);
    MethodVisitor run = begin(file, "run", "()Ljava/lang/String;");
    run.visitLdcInsn(1);
    for (int method = 0; method < methods; method++) {
      tangle(begin(file, "m" + method, "(I)I"), random);
      for (int call = 0; call < CALLS; call++) {
        run.visitMethodInsn(INVOKESTATIC, "Generated", "m" + method, "(I)I", false);
      }
    }
    run.visitMethodInsn(
        INVOKESTATIC, "java/lang/String", "valueOf", "(I)Ljava/lang/String;", false);
    end(run, Opcodes.ARETURN);

    MethodVisitor main = begin(file, "main", "([Ljava/lang/String;)V");
    main.visitFieldInsn(GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
    main.visitMethodInsn(INVOKESTATIC, "Generated", "run", "()Ljava/lang/String;", false);
    main.visitMethodInsn(
        INVOKEVIRTUAL, "java/io/PrintStream", "print", "(Ljava/lang/String;)V", false);
    end(main, Opcodes.RETURN);
    return file.toByteArray();
  }

  /** Local 0 is mixed in each block, and local 1 counts down the blocks that are left. */
  private static void tangle(MethodVisitor code, Random random) {
    Label[] blocks = new Label[BLOCKS];
    Arrays.setAll(blocks, _ -> new Label());
    Label done = new Label();
    code.visitLdcInsn(200);
    code.visitVarInsn(ISTORE, 1);
    for (Label block : blocks) {
      code.visitLabel(block);
      code.visitIincInsn(1, -1);
      code.visitVarInsn(ILOAD, 1);
      code.visitJumpInsn(IFLT, done);
      code.visitVarInsn(ILOAD, 0);
      code.visitLdcInsn(random.nextInt() | 1);
      code.visitInsn(IMUL);
      code.visitVarInsn(ILOAD, 1);
      code.visitInsn(IADD);
      code.visitVarInsn(ISTORE, 0);
      code.visitVarInsn(ILOAD, 0);
      code.visitLdcInsn(1 << 16);
      code.visitInsn(IAND);
      code.visitJumpInsn(IFEQ, blocks[random.nextInt(BLOCKS)]);
    }
    code.visitJumpInsn(GOTO, blocks[random.nextInt(BLOCKS)]);
    code.visitLabel(done);
    code.visitVarInsn(ILOAD, 0);
    end(code, IRETURN);
  }

  private static MethodVisitor begin(ClassWriter file, String name, String descriptor) {
    return file.visitMethod(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null);
  }

  private static void end(MethodVisitor code, int returnOpcode) {
    code.visitInsn(returnOpcode);
    code.visitMaxs(0, 0);
  }
}
