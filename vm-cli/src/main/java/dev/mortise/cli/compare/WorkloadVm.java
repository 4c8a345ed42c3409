package dev.mortise.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.compare.result.Fault;
import dev.mortise.cli.launch.RunReport;
import dev.mortise.stress.workload.SampleRequest;
import dev.mortise.stress.workload.WorkloadServer;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A contender running the {@link WorkloadServer}. It starts on demand, and again after a fault. */
final class WorkloadVm implements AutoCloseable {
  private final Contender contender;
  private final List<String> arguments;
  private final Plan plan;
  private @Nullable ChildVm child;

  WorkloadVm(Contender contender, List<String> options, Plan plan) {
    this.contender = contender;
    this.plan = plan;
    String jar =
        WorkloadServer.class.getProtectionDomain().getCodeSource().getLocation().toString();
    arguments = new ArrayList<>(options);
    arguments.addAll(
        List.of("-cp", Path.of(URI.create(jar)).toString(), WorkloadServer.class.getName()));
  }

  /** Lets the VM boot, unless it is running. */
  @CanIgnoreReturnValue
  ChildVm start() throws IOException {
    if (child == null) {
      child = new ChildVm(contender, arguments, Redirect.PIPE, plan);
    }
    return child;
  }

  /** Lets the VM end by itself, so that its tools write their files. */
  void finish() throws IOException, InterruptedException, RunFailed {
    ChildVm vm = start();
    vm.process().getOutputStream().close();
    vm.awaitSuccess();
  }

  RunReport ask(SampleRequest request) throws IOException, InterruptedException, RunFailed {
    try {
      return parse(exchange(start(), request));
    } catch (RunFailed e) {
      close();
      throw e;
    }
  }

  private String exchange(ChildVm vm, SampleRequest request)
      throws IOException, InterruptedException, RunFailed {
    // On another thread, because a pipe has no time-out and cannot be interrupted.
    FutureTask<String> answer = new FutureTask<>(() -> sendAndReceive(vm.process(), request));
    Thread.ofPlatform().daemon().start(answer);
    try {
      return answer.get(plan.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw vm.hung();
    } catch (ExecutionException pipeClosed) {
      vm.awaitSuccess();
      throw new RunFailed(Fault.Kind.FAILED, "the VM ended without an answer");
    }
  }

  private static String sendAndReceive(Process process, SampleRequest request) throws IOException {
    BufferedWriter requests = process.outputWriter(UTF_8);
    requests.write(request.toLine() + "\n");
    requests.flush();
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new EOFException();
    }
    return line;
  }

  private static RunReport parse(String answer) throws RunFailed {
    try {
      return RunReport.parse(answer);
    } catch (IllegalArgumentException e) {
      throw new RunFailed(Fault.Kind.FAILED, "unexpected output: " + ChildVm.quotable(answer));
    }
  }

  @Override
  public void close() {
    if (child != null) {
      child.close();
      child = null;
    }
  }
}
