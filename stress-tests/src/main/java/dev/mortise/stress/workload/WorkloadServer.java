package dev.mortise.stress.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * Answers each {@link SampleRequest} on standard input with a {@link SampleResult} on standard
 * output. The VM stays warm between samples, and one driver can give several VMs turns.
 */
public final class WorkloadServer {
  private WorkloadServer() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // Its partners would wait for a dead worker for ever.
    Thread.setDefaultUncaughtExceptionHandler(
        (_, fault) -> {
          fault.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      System.out.println(new Sample(SampleRequest.fromLine(line)).take().toLine());
    }
  }
}
