package dev.mortise.stress.benchmark;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Runs one benchmark on whichever JVM this is: {@code Benchmarks NAME WARM_UP_MILLIS MILLIS}. */
public final class Benchmarks {
  private Benchmarks() {}

  /** Each does the same work at every call, and returns a checksum of it. */
  public static Map<String, Callable<Long>> all() {
    Map<String, Callable<Long>> all = new LinkedHashMap<>();
    all.put("recursion", Numeric::recursion);
    all.put("int-arrays", Numeric::intArrays);
    all.put("double-arrays", Numeric::doubleArrays);
    all.put("n-body", Numeric::bodies);
    all.put("sorting", Numeric::sorting);
    all.put("big-integer", Numeric::bigInteger);
    all.put("megamorphic", ObjectGraphs::megamorphic);
    all.put("allocation", ObjectGraphs::allocation);
    all.put("hash-map", ObjectGraphs::hashMap);
    all.put("tree-map", ObjectGraphs::treeMap);
    all.put("streams", ObjectGraphs::streams);
    all.put("strings", Text::strings);
    all.put("regex", Text::regex);
    all.put("io", Text::io);
    all.put("exceptions", Machinery::exceptions);
    all.put("atomics", Machinery::atomics);
    all.put("reflection", Machinery::reflection);
    all.put("records", Machinery::records);
    all.put("parsing", Applications::parsing);
    all.put("graphs", Applications::graphs);
    all.put("formatting", Applications::formatting);
    all.put("buffers", Applications::buffers);
    return all;
  }

  /** Prints the nanoseconds of the fastest call after the warm-up, and the checksum. */
  public static void main(String[] arguments) throws Exception {
    Callable<Long> benchmark = Objects.requireNonNull(all().get(arguments[0]), arguments[0]);
    long checksum = benchmark.call();
    fastestCall(benchmark, checksum, Long.parseLong(arguments[1]));
    System.out.println(
        fastestCall(benchmark, checksum, Long.parseLong(arguments[2])) + " " + checksum);
  }

  private static long fastestCall(Callable<Long> benchmark, long checksum, long millis)
      throws Exception {
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    long fastest = Long.MAX_VALUE;
    for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
      if (benchmark.call() != checksum) {
        throw new IllegalStateException("the result changed between calls");
      }
      fastest = Math.min(fastest, System.nanoTime() - start);
    }
    return fastest;
  }
}
