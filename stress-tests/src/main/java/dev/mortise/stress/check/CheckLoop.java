package dev.mortise.stress.check;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** The life of a worker process: it shares its time among its checks and prints each verdict. */
public final class CheckLoop {

  private static final Duration LEAST_SHARE = Duration.ofMillis(20);

  /** Looking for a deadlock disturbs a check, so it waits until the check is overdue. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private CheckLoop() {}

  /**
   * Ends the process after the last check, or after one that may have left threads behind.
   *
   * @param arguments the deadline in milliseconds of the epoch, and then the names of the checks
   */
  public static void run(String[] arguments, Function<String, Check> checks) {
    PrintStream out = System.out;
    long deadline = Long.parseLong(arguments[0]);
    for (int next = 1; next < arguments.length; next++) {
      Check check = checks.apply(arguments[next]);
      long share = (deadline - System.currentTimeMillis()) / (arguments.length - next);
      Verdict verdict = watch(check, Duration.ofMillis(Math.max(share, LEAST_SHARE.toMillis())));
      out.println("\n" + verdict.toLine());
      out.flush();
      if (!verdict.passed() || check.leftThreads()) {
        break;
      }
    }
    Runtime.getRuntime().halt(0);
  }

  private static Verdict watch(Check check, Duration share) {
    FutureTask<Verdict> task = new FutureTask<>(() -> check.run(share));
    Thread.ofPlatform().daemon().name(check.name()).start(task);
    Watchdog overrun = new Watchdog(share.plus(GRACE));
    Watchdog hang = new Watchdog(share.plus(check.patience()));
    try {
      while (true) {
        try {
          return task.get(Watchdog.TICK_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          if (overrun.expires() && check.isDeadlocked()) {
            return Verdict.fail(check.name(), 0, "hang: a deadlock\n" + check.describeLocks());
          }
          if (hang.expires()) {
            String fault = "hang: no end in " + check.patience().toSeconds() + " s\n";
            return Verdict.fail(check.name(), 0, fault + check.describeLocks());
          }
        }
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException("nothing interrupts a worker", e);
    } catch (ExecutionException e) {
      StringWriter trace = new StringWriter();
      Objects.requireNonNullElse(e.getCause(), e).printStackTrace(new PrintWriter(trace));
      return Verdict.fail(check.name(), 0, trace.toString());
    }
  }
}
