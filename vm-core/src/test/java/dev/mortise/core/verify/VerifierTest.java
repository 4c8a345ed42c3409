package dev.mortise.core.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

class VerifierTest {
  private static final String VERIFY_ERROR = "java/lang/VerifyError: ";

  private static final int MAJOR_VERSION = 7;

  /** Small classes with wide values, switches, handlers, arrays and constructors. */
  private static final List<String> SAMPLES =
      List.of(
          "java/util/BitSet",
          "java/util/StringTokenizer",
          "java/io/StreamTokenizer",
          "java/util/SplittableRandom",
          "java/io/PushbackReader");

  private final Bench bench = new Bench(ClassLoader.getSystemClassLoader());
  private final Map<String, byte[]> originals = new HashMap<>();

  @AfterProperty
  void close() {
    bench.close();
  }

  @Example
  void acceptsTheClassLibrary() throws IOException {
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    List<Path> files;
    try (Stream<Path> listing = Files.list(base.resolve("java/util/concurrent"))) {
      files = listing.filter(Files::isRegularFile).toList();
    }
    assertThat(files).hasSizeGreaterThan(100);
    for (Path file : files) {
      byte[] bytes = Files.readAllBytes(file);
      assertThat(bench.verdict(bytes)).as("%s", file).isEqualTo(Bench.ACCEPTED);
    }
  }

  @Property(tries = 3000, seed = "25", shrinking = ShrinkingMode.OFF)
  void agreesWithHotSpotOnMutants(@ForAll long seed) {
    Random random = new Random(seed);
    String sample = SAMPLES.get(random.nextInt(SAMPLES.size()));
    byte[] mutant = originals.computeIfAbsent(sample, this::renamed).clone();
    // Half of them are verified by inference.
    mutant[MAJOR_VERSION] = (byte) (random.nextBoolean() ? V25 : V1_5);
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      int at = random.nextInt(mutant.length);
      mutant[at] =
          (byte) (random.nextBoolean() ? random.nextInt() : mutant[at] + random.nextInt(5) - 2);
    }
    if (bench.verdict(mutant).equals(Bench.ACCEPTED)) {
      assertThat(hostVerdict(mutant)).as(sample).isNotInstanceOf(VerifyError.class);
    } else {
      assertThat(hostVerdict(mutant))
          .as("%s: %s", sample, bench.verdict(mutant))
          .isInstanceOf(LinkageError.class);
    }
  }

  @Example
  void refusesAProtectedMemberOfAStranger() {
    for (int version : new int[] {V1_4, V25}) {
      assertThat(
              verdict(
                  version,
                  code -> {
                    code.visitLdcInsn("text");
                    code.visitMethodInsn(
                        INVOKEVIRTUAL, "java/lang/Object", "clone", "()Ljava/lang/Object;", false);
                    code.visitInsn(RETURN);
                  }))
          .startsWith(VERIFY_ERROR + "Bad access to protected data");
    }
  }

  @Example
  void refusesHalfOfALong() {
    assertThat(
            verdict(
                V1_4,
                code -> {
                  code.visitInsn(LCONST_0);
                  code.visitVarInsn(LSTORE, 0);
                  code.visitInsn(ICONST_0);
                  code.visitVarInsn(ISTORE, 1);
                  code.visitVarInsn(LLOAD, 0);
                  code.visitInsn(RETURN);
                }))
        .startsWith(VERIFY_ERROR + "Bad local variable type");
  }

  @Example
  void inferenceChecksEachPathAndLoadsNothingToMerge() {
    assertThat(verdict(V1_4, code -> eitherOf(code, "java/lang/Object"))).isEqualTo(Bench.ACCEPTED);
    assertThat(bench.hasLoaded("java/lang/Integer")).isFalse();
    assertThat(verdict(V1_4, code -> eitherOf(code, "java/lang/Number"))).isEqualTo(Bench.ACCEPTED);
    assertThat(verdict(V1_4, code -> eitherOf(code, "java/lang/Long")))
        .startsWith(VERIFY_ERROR + "Bad type on operand stack");
  }

  /** Calls a method of the class on what is either an Integer or a Long. */
  private static void eitherOf(MethodVisitor code, String receiver) {
    Label join = new Label();
    code.visitFieldInsn(GETSTATIC, "G", "a", "Ljava/lang/Long;");
    code.visitInsn(ICONST_0);
    code.visitJumpInsn(IFEQ, join);
    code.visitInsn(POP);
    code.visitFieldInsn(GETSTATIC, "G", "b", "Ljava/lang/Integer;");
    code.visitLabel(join);
    code.visitMethodInsn(INVOKEVIRTUAL, receiver, "hashCode", "()I", false);
    code.visitInsn(RETURN);
  }

  @Example
  void inlinesSubroutinesUnlessTheyExplode() {
    assertThat(verdict(V1_4, code -> nestSubroutines(code, 3))).isEqualTo(Bench.ACCEPTED);
    assertThat(verdict(V1_7, code -> nestSubroutines(code, 3))).startsWith(VERIFY_ERROR);
    assertThat(verdict(V1_4, code -> nestSubroutines(code, 40))).startsWith(VERIFY_ERROR);
  }

  private static void nestSubroutines(MethodVisitor code, int depth) {
    for (int level = 0; level < depth; level++) {
      Label next = new Label();
      code.visitJumpInsn(JSR, next);
      code.visitJumpInsn(JSR, next);
      if (level == 0) {
        code.visitInsn(RETURN);
      } else {
        code.visitVarInsn(RET, level - 1);
      }
      code.visitLabel(next);
      code.visitVarInsn(ASTORE, level);
    }
    code.visitVarInsn(RET, depth - 1);
  }

  private String verdict(int version, Consumer<MethodVisitor> body) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(version, ACC_PUBLIC, "G", null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(ACC_STATIC, "m", "()V", null, null);
    body.accept(code);
    code.visitMaxs(4, 64);
    return bench.verdict(writer.toByteArray());
  }

  /** The class outside its package, where the host will define it. */
  private byte[] renamed(String name) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(bench.bytesOf(name))
        .accept(
            new ClassRemapper(writer, new SimpleRemapper(ASM9, name, "Mutant")),
            ClassReader.SKIP_DEBUG);
    return writer.toByteArray();
  }

  /** The error that HotSpot gives as it links the class, or the class. */
  private static Object hostVerdict(byte[] bytes) {
    try {
      return new HostLoader().define(bytes).getConstructors();
    } catch (LinkageError refusal) {
      return refusal;
    }
  }

  private static final class HostLoader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
