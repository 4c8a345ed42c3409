package dev.mortise.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.OperatingSystemMXBean;
import dev.mortise.cli.launch.Target.Kind;
import dev.mortise.core.options.AssertionSwitch;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.options.VmOptions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCommandTest {
  @TempDir Path folder;

  private static JavaCommand parse(String line) {
    return JavaCommand.parse(List.of(line.split(" ", -1)), Map.of());
  }

  @ParameterizedTest
  @CsvSource({
    "a.Main, CLASS, a.Main",
    "-jar app.jar, JAR, app.jar",
    "-jar -ea app.jar, JAR, app.jar",
    "Main.java, SOURCE, Main.java",
    "--source 25 script, SOURCE, script",
    "-m m/a.Main, MODULE, m/a.Main",
    "--module=m, MODULE, m"
  })
  void whatFollowsTheProgramBelongsToIt(String line, Kind kind, String name) {
    assertThat(parse(line + " -Xint @file --lock=x").target())
        .contains(new Target(kind, name, List.of("-Xint", "@file", "--lock=x")));
  }

  @Test
  void optionsReachTheVm() {
    VmOptions vm =
        parse(
                "-Xmx2G -Xms4096 -Xss512k -Xint --gc-stress=7 -Da=b=c -Dd -ea -da:p... -esa -cp x"
                    + " Main")
            .vm()
            .build();

    assertThat(vm.maxHeapBytes()).isEqualTo(2L << 30);
    assertThat(vm.initialHeapBytes()).isEqualTo(4096);
    assertThat(vm.stackBytes()).isEqualTo(512 << 10);
    assertThat(vm.mode()).isEqualTo(ExecutionMode.INTERPRETED);
    assertThat(vm.gcStress()).isEqualTo(7);
    assertThat(vm.properties()).containsExactly(entry("a", "b=c"), entry("d", ""));
    assertThat(vm.assertions())
        .containsExactly(new AssertionSwitch("", true), new AssertionSwitch("p...", false));
    assertThat(vm.systemAssertions()).isTrue();
    assertThat(vm.inputArguments()).contains("-Xmx2G").doesNotContain("--gc-stress=7", "-cp");
  }

  @Test
  void theDefaultHeapIsAQuarterOfTheMachine() {
    long machine =
        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();

    assertThat(parse("Main").vm().build().maxHeapBytes())
        .isCloseTo(Math.min(machine / 4, 30L << 30), within(1L << 20));
  }

  @Test
  void moduleOptionsBecomeTheClassLibrarysProperties() {
    JavaCommand command =
        parse(
            "-p mods --add-opens a/b=c --add-opens=d/e=f --add-modules x,y --enable-native-access=z"
                + " -m x");

    assertThat(command.vm().build().properties())
        .containsExactly(
            entry("jdk.module.path", "mods"),
            entry("jdk.module.addopens.0", "a/b=c"),
            entry("jdk.module.addopens.1", "d/e=f"),
            entry("jdk.module.addmods.0", "x,y"),
            entry("jdk.module.enable.native.access.0", "z"));
    assertThat(command.javaOptions()).startsWith("--module-path=mods", "--add-opens=a/b=c");
  }

  @ParameterizedTest
  @CsvSource({
    "--lock=fair, fair",
    "--lock fair, fair",
    "-XX:+UseBiasedLocking, biased",
    "-XX:-UseBiasedLocking, lightweight",
    "-XX:LockingMode=0, heavyweight",
    "-XX:LockingMode=1, lightweight",
    "-XX:LockingMode=2, lock-stack",
    "-XX:+UseBiasedLocking -XX:LockingMode=1, biased",
    "-XX:LockingMode=0 -XX:-UseBiasedLocking, heavyweight"
  })
  void choosesTheStrategy(String options, String strategy) {
    assertThat(parse(options + " Main").lock()).contains(strategy);
  }

  @ParameterizedTest
  @CsvSource({
    "--header=classic32, classic32, biased",
    "-XX:+UseCompactObjectHeaders, compact, lock-stack",
    "-XX:+UseCompactObjectHeaders -XX:-UseCompactObjectHeaders, classic64, biased",
    "-XX:-UseCompressedOops -XX:-UseCompressedClassPointers, wide, biased",
    "-XX:+UseCompressedOops, classic64, biased"
  })
  void choosesTheHeader(String options, String header, String strategy) {
    VmOptions vm = parse(options + " Main").vm().build();
    assertThat(vm.header()).isEqualTo(header);
    assertThat(vm.lock()).isEqualTo(strategy);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -XX:+UseBiasedLocking --lock=biased     | -XX:+UseBiasedLocking and --lock
          -XX:+UseBiasedLocking -XX:LockingMode=2 | only with -XX:LockingMode=1
          -XX:LockingMode=3                       | -XX:LockingMode=3 is not
          -XX:-UseCompressedOops --header=compact | Oops cannot be combined with --header=compact
          -XX:+UseLoopPredicate                   | unsupported VM option -XX:+UseLoopPredicate
          -XX:UseG1GC                             | unsupported VM option -XX:UseG1GC
          -javaagent:a.jar                        | unknown option -javaagent:a.jar
          -D                                      | unknown option -D
          -Xmx                                    | -Xmx is not a size
          -Xmx1.5g                                | -Xmx1.5g is not a size
          -Xmx-1m                                 | -Xmx-1m is not a size
          -Xmx99999999999t                        | is not a size
          -Xmx64                                  | -Xmx64 is too small
          -Xss1k                                  | -Xss1k is outside
          -Xms2g -Xmx1g                           | larger than the maximum
          --gc-stress=0                           | --gc-stress needs a whole number
          --add-opens=                            | --add-opens needs a value
          -cp                                     | -cp needs a value
          -jar                                    | -jar needs
          @absent                                 | argument file absent: no such file
          """)
  void refusesByName(String line, String message) {
    assertThatThrownBy(() -> parse(line))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theManualListsEachIgnoredOption() throws IOException {
    assertThat(parse("-XX:+UseG1GC -XX:CompileCommandFile=f -server Main").target()).isPresent();
    assertThat(Files.readString(Path.of("../docs/command-line.md")))
        .contains(IgnoredOptions.FLAGS)
        .contains(IgnoredOptions.OPTIONS);
  }

  @Test
  void theCommandLineOverridesTheEnvironment() {
    Map<String, String> environment =
        Map.of("CLASSPATH", "env", "MORTISE_JAVA_OPTIONS", "-Da=1 '-Db=2 2'");

    assertThat(JavaCommand.parse(List.of("Main"), environment).classPath()).isEqualTo("env");
    JavaCommand command = JavaCommand.parse(List.of("-cp", "own", "-Da=3", "Main"), environment);
    assertThat(command.classPath()).isEqualTo("own");
    assertThat(command.vm().build().properties()).containsOnly(entry("a", "3"), entry("b", "2 2"));
  }

  @Test
  void aWildcardMeansTheFoldersJars() throws IOException {
    for (String name : List.of("b.jar", "a.JAR", "c.txt")) {
      Files.createFile(folder.resolve(name));
    }

    assertThat(
            JavaCommand.parse(List.of("-cp", "x:" + folder + "/*:absent/*:"), Map.of()).classPath())
        .isEqualTo("x:" + folder + "/a.JAR:" + folder + "/b.jar:absent/*:");
  }

  @Test
  void anArgumentFileMayNameTheProgram() throws IOException {
    Path file = Files.writeString(folder.resolve("args"), "\uFEFF-cp \"a b\"\r\nMain @one\r\n");

    JavaCommand command = JavaCommand.parse(List.of("@" + file, "@two"), Map.of());

    assertThat(command.classPath()).isEqualTo("a b");
    assertThat(command.target()).contains(new Target(Kind.CLASS, "Main", List.of("@one", "@two")));
  }
}
