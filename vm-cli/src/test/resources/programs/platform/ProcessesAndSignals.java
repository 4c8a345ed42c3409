import java.io.*;
import java.nio.file.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;

/** Child processes, the environment, and a signal that ends the VM through its shutdown hooks. */
public class ProcessesAndSignals {
  static ProcessBuilder shell(String script) {
    return new ProcessBuilder("sh", "-c", script);
  }

  static void run(ProcessBuilder builder) throws InterruptedException {
    try {
      Process child = builder.start();
      System.out.println(child.inputReader().lines().toList() + " "
          + child.errorReader().lines().toList() + " " + child.waitFor());
    } catch (IOException e) {
      System.out.println(e);
    }
  }

  public static void main(String[] args) throws Exception {
    run(shell("echo out; echo err >&2; exit 3"));
    run(shell("echo out; echo err >&2").redirectErrorStream(true));
    run(shell("echo inherited").inheritIO());
    run(shell("kill -QUIT $$; echo ignored").directory(new File("/proc")));
    run(new ProcessBuilder("ls", "/proc/self/fd"));
    run(new ProcessBuilder("printf", "[%s]", "", "a b"));
    ProcessBuilder bare = new ProcessBuilder("env");
    bare.environment().clear();
    bare.environment().put("ONLY", "a=b");
    run(bare);
    run(new ProcessBuilder("no-such-program"));
    Path script = Files.writeString(Files.createTempFile("script", ""), "echo script $1");
    script.toFile().setExecutable(true);
    run(new ProcessBuilder(script.toString(), "argument"));
    Files.delete(script);
    List<Process> pipeline =
        ProcessBuilder.startPipeline(List.of(new ProcessBuilder("cat"), shell("tr a-z A-Z")));
    try (var input = pipeline.getFirst().outputWriter()) {
      input.write("piped");
    }
    System.out.println(pipeline.getLast().inputReader().readLine());
    pipeline.getFirst().waitFor();

    Process sleeper = new ProcessBuilder("sleep", "30").start();
    ProcessHandle self = ProcessHandle.current();
    System.out.println(List.of(sleeper.isAlive(), sleeper.toHandle().parent().get().equals(self),
        self.children().anyMatch(sleeper.toHandle()::equals), self.info().user().isPresent()));
    sleeper.destroy();
    System.out.println(sleeper.onExit().get().exitValue() + " " + sleeper.toHandle().isAlive());

    System.out.println(System.getenv("PATH") + " " + TimeZone.getDefault().getID());
    var login = new com.sun.security.auth.module.UnixSystem();
    System.out.println(login.getUsername() + login.getUid() + Arrays.toString(login.getGroups()));
    System.out.println(new SecureRandom().ints(8).distinct().count() > 1);

    CountDownLatch handled = new CountDownLatch(1);
    sun.misc.Signal.handle(new sun.misc.Signal("USR1"), signal -> handled.countDown());
    shell("kill -USR1 " + self.pid()).start();
    handled.await();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    shell("kill -TERM " + self.pid()).start();
    Thread.sleep(60_000);
  }
}
