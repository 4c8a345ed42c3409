package dev.mortise.cli.junit;

import dev.mortise.cli.Main;
import dev.mortise.cli.launch.Installation;
import dev.mortise.core.Mortise;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a test in a Mortise process, so that the JVM of the build needs no options. */
final class MortiseExtension implements InvocationInterceptor {
  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws IOException, InterruptedException {
    invocation.skip();
    Method test = call.getExecutable();
    if (test.getParameterCount() > 0 || !context.getEnclosingTestClasses().isEmpty()) {
      throw new ExtensionConfigurationException(
          "a test on Mortise can have no parameters and cannot be @Nested: " + test);
    }
    List<String> program =
        List.of("-ea", TestMain.class.getName(), call.getTargetClass().getName(), test.getName());
    Explore explore = test.getAnnotation(Explore.class);
    if (explore != null) {
      List<String> command = new ArrayList<>(List.of("explore", "--lock=" + explore.lock()));
      command.addAll(
          explore.replay().isEmpty()
              ? List.of("--schedules=" + explore.schedules(), "--seed=" + explore.seed())
              : List.of("--replay=" + explore.replay()));
      if (!explore.spuriousWakeUps()) {
        command.add("--no-spurious-wake-ups");
      }
      launch(command, program);
    }
    UnderEachLock each = test.getAnnotation(UnderEachLock.class);
    if (each != null) {
      for (String lock : each.value().length == 0 ? Mortise.lockNames() : List.of(each.value())) {
        launch(List.of("run", "--lock=" + lock), program);
      }
    }
  }

  private static void launch(List<String> command, List<String> program)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("mortise", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
            Installation.hostJdk().resolve("bin/java").toString(),
            "-XX:+UseSerialGC",
            "-Xss12m",
            "--enable-native-access=ALL-UNNAMED",
            "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
            "--add-opens=java.base/jdk.internal.vm.annotation=ALL-UNNAMED",
            Main.class.getName());
    builder.command().addAll(command);
    builder.command().addAll(program);
    // The host and the guest both read it.
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      process.getOutputStream().close();
      if (process.waitFor() != 0) {
        String report = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        throw new AssertionError(
            "mortise "
                + String.join(" ", command)
                + "\n"
                + report.replaceFirst(
                    "mortise explore --replay=(\\S+).*", "@Explore(replay = \"$1\")"));
      }
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }
}
