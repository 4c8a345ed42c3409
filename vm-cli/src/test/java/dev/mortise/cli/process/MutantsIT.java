package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.objectweb.asm.ClassReader;

/** A damaged class is refused where HotSpot refuses it, and otherwise runs as it does there. */
class MutantsIT {
  private static final int MUTANTS = Integer.getInteger("mutants", 1500);
  private static final int MAJOR_VERSION = 7;

  private final TestProgram runner =
      new TestProgram(TestProgram.ROOT.resolve("mutation/MutantRunner.java"));

  @Property(tries = 2, seed = "48", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void behaveAsOnHotSpot(@ForAll long seed) throws IOException {
    List<String> arguments = new ArrayList<>(runner.arguments());
    Path classes = Packaged.BUILD.resolve("programs/mutation/MutantRunner");
    Path file = classes.resolve("mutants.bin");
    write(file, Files.readAllBytes(classes.resolve("Specimen.class")), new Random(seed));
    arguments.add(file.toString());

    Outcome expected = Command.jdk("java").with(arguments).run();
    Outcome actual = Packaged.mortise("run", "--gc-stress=5000", arguments).run();

    assertThat(expected.out().lines())
        .hasSize(MUTANTS)
        .anyMatch(line -> line.endsWith("refused"))
        .anyMatch(line -> line.contains("Exception"));
    assertThat(actual.exitCode()).as(actual.err()).isZero();
    assertThat(Sets.symmetricDifference(linesOf(expected), linesOf(actual))).isEmpty();
  }

  private static Set<String> linesOf(Outcome outcome) {
    return Set.copyOf(outcome.out().lines().toList());
  }

  static void write(Path file, byte[] original, Random random) throws IOException {
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
      out.writeInt(MUTANTS);
      for (int i = 0; i < MUTANTS; i++) {
        byte[] mutant = mutate(original, random);
        out.writeInt(mutant.length);
        out.write(mutant);
        out.writeBoolean(surelyTerminates(mutant));
      }
    }
  }

  private static byte[] mutate(byte[] original, Random random) {
    byte[] mutant = original.clone();
    // Reflection may call it, and in half of the cases it is verified by inference.
    mutant[new ClassReader(original).header + 1] |= ClassFile.ACC_PUBLIC;
    mutant[MAJOR_VERSION] =
        (byte) (random.nextBoolean() ? ClassFile.JAVA_25_VERSION : ClassFile.JAVA_5_VERSION);
    int at = random.nextInt(mutant.length);
    mutant[at] =
        (byte) (random.nextInt(4) == 0 ? random.nextInt() : mutant[at] + random.nextInt(9) - 4);
    return random.nextInt(50) == 0 ? Arrays.copyOf(mutant, at) : mutant;
  }

  /** Whether control only ever moves forwards. */
  private static boolean surelyTerminates(byte[] mutant) {
    try {
      for (MethodModel method : ClassFile.of().parse(mutant).methods()) {
        if (method.code().orElse(null) instanceof CodeAttribute code && !onlyMovesForwards(code)) {
          return false;
        }
      }
      return true;
    } catch (RuntimeException unreadable) {
      return false;
    }
  }

  private static boolean onlyMovesForwards(CodeAttribute code) {
    int bci = 0;
    for (CodeElement element : code) {
      if (element instanceof ExceptionCatch range
          && code.labelToBci(range.handler()) < code.labelToBci(range.tryEnd())) {
        return false;
      }
      if (element instanceof Instruction instruction) {
        if (targets(instruction).mapToInt(code::labelToBci).min().orElse(Integer.MAX_VALUE)
            <= bci) {
          return false;
        }
        bci += instruction.sizeInBytes();
      }
    }
    return true;
  }

  private static Stream<Label> targets(Instruction instruction) {
    return switch (instruction) {
      case BranchInstruction branch -> Stream.of(branch.target());
      case TableSwitchInstruction table -> targets(table.defaultTarget(), table.cases());
      case LookupSwitchInstruction lookup -> targets(lookup.defaultTarget(), lookup.cases());
      default -> Stream.of();
    };
  }

  private static Stream<Label> targets(Label otherwise, List<SwitchCase> cases) {
    return Stream.concat(Stream.of(otherwise), cases.stream().map(SwitchCase::target));
  }
}
