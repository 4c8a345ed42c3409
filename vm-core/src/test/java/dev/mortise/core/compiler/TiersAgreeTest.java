package dev.mortise.core.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.Mortise;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.StandardStreams;
import dev.mortise.core.options.VmOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random methods give the same results on the host, in the interpreter and in compiled code. */
class TiersAgreeTest {
  private static final int METHODS = 60;
  private static final Duration TIME_OUT = Duration.ofMinutes(3);

  private record Run(String out, String log) {}

  @Property(tries = 2, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void speculativeCodeAgrees(@ForAll long seed) throws Exception {
    Path classes = compile(seed);
    String expected = onHost(classes);

    Run interpreted = onMortise(classes, VmOptions.builder().mode(ExecutionMode.INTERPRETED));
    Run compiled = onMortise(classes, compilingEarly().maxHeapBytes(8 << 20));

    assertThat(interpreted.out()).isEqualTo(expected);
    assertThat(interpreted.log()).isEmpty();
    assertThat(compiled.out()).isEqualTo(expected);
    assertThat(compiled.log())
        .contains("compiled Generated.m" + (METHODS - 1) + ":", "outdated Generated.m")
        .containsPattern("compiled Generated.m\\d+ @");
  }

  @Property(tries = 1, seed = "2", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void codeCompiledBeforeItHasRunAgrees(@ForAll long seed) throws Exception {
    Path classes = compile(seed);

    Run compiled = onMortise(classes, VmOptions.builder().mode(ExecutionMode.COMPILED));

    assertThat(compiled.out()).isEqualTo(onHost(classes));
    assertThat(compiled.log()).contains("compiled Generated.main:");
  }

  @Property(tries = 1, seed = "3", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void codeSurvivesCollectionsAndEviction(@ForAll long seed) throws Exception {
    Path classes = compile(seed);

    Run compiled =
        onMortise(
            classes,
            compilingEarly().gcStress(3000).property("mortise.compiler.cacheBytes", "40000"));

    assertThat(compiled.out()).isEqualTo(onHost(classes));
    assertThat(compiled.log().lines().filter(line -> line.contains("compiled Generated.make:")))
        .as("compilations of a method that is evicted again and again")
        .hasSizeGreaterThan(3);
  }

  @Property(tries = 1, seed = "4", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void regionsAndReadyExceptionsAgree(@ForAll long seed) throws Exception {
    Path classes = compile(seed);
    Run compiled =
        onMortise(
            classes,
            compilingEarly()
                .property("mortise.compiler.methodBytes", "1500")
                .property("mortise.compiler.fastThrow", "2"));
    assertThat(compiled.out()).isEqualTo(onHost(classes));
    assertThat(compiled.log())
        .containsPattern("compiled Generated.m\\d+: .* in part")
        .containsPattern("outdated Generated.m.*: RARE");
  }

  @Property(tries = 1, seed = "5", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void loopsWithSeveralEntrancesAgree(@ForAll long seed) throws Exception {
    Path classes = Files.createDirectories(Path.of("target", "generated-programs", "jumps"));
    Files.write(classes.resolve("Generated.class"), RandomJumps.classFile(seed, METHODS));
    Run compiled = onMortise(classes, compilingEarly());
    assertThat(compiled.out()).isEqualTo(onHost(classes));
    assertThat(compiled.log())
        .contains("compiled Generated.m0:")
        .doesNotContain("refused Generated");
  }

  /** One for each strategy. {@code -Dloops.seeds=N} tries more, from {@code -Dloops.from} on. */
  static LongStream loopSeeds() {
    return LongStream.iterate(Long.getLong("loops.from", 0), seed -> seed + 1)
        .limit(Long.getLong("loops.seeds", Mortise.lockNames().size()));
  }

  @ParameterizedTest
  @MethodSource("loopSeeds")
  void loopsSeeEveryChangeOfMemory(long seed) throws Exception {
    Path classes = compile("loops" + seed, RandomLoops.source(seed, METHODS));
    List<String> locks = List.copyOf(Mortise.lockNames());
    Run compiled =
        onMortise(
            classes,
            compilingEarly()
                .lock(locks.get(Math.floorMod(seed, locks.size())))
                .property("mortise.compiler.threshold", seed % 3 == 2 ? "400" : "50")
                .maxHeapBytes(8 << 20));
    assertThat(compiled.out()).isEqualTo(onHost(classes));
    assertThat(compiled.log())
        .contains("compiled Generated.m", "outdated Generated.m", "for a survey");
  }

  private static VmOptions.Builder compilingEarly() {
    return VmOptions.builder()
        .property("mortise.compiler.threshold", "24")
        .property("mortise.compiler.synchronous", "true");
  }

  private static Path compile(long seed) throws IOException {
    return compile("seed" + seed, RandomProgram.source(seed, METHODS));
  }

  private static Path compile(String name, String text) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "generated-programs", name));
    Path source = Files.writeString(folder.resolve("Generated.java"), text);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-nowarn", "-proc:none", source.toString()))
        .isZero();
    return folder;
  }

  private static String onHost(Path classes) throws IOException, ReflectiveOperationException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      return (String) loader.loadClass("Generated").getMethod("run").invoke(null);
    }
  }

  private static Run onMortise(Path classes, VmOptions.Builder options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    options
        .streams(new StandardStreams(InputStream.nullInputStream(), out, err))
        .property("java.class.path", classes.toString())
        .property("mortise.compiler.strict", "true")
        .property("mortise.compiler.log", "true");
    try (Mortise vm = Mortise.create(options.build())) {
      int exitCode =
          Assertions.assertTimeoutPreemptively(
              TIME_OUT, () -> vm.run(new Program(Program.Kind.CLASS, "Generated", List.of())));
      assertThat(exitCode).as(() -> err.toString(UTF_8)).isZero();
    }
    return new Run(out.toString(UTF_8), err.toString(UTF_8));
  }
}
