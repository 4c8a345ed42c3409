import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Every worker waits for a task that is queued behind it. */
public class ExecutorStarvation {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
ExecutorService pool = Executors.newFixedThreadPool(2); ExecutorService helpers = repaired ? Executors.newSingleThreadExecutor() : pool; Future<Integer> first = pool.submit(() -> helpers.submit(() -> 1).get()); Future<Integer> second = pool.submit(() -> helpers.submit(() -> 2).get()); assert first.get() + second.get() == 3; pool.shutdown(); helpers.shutdown(); assert pool.awaitTermination(10, TimeUnit.SECONDS);
}
}
