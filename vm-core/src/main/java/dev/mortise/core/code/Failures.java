package dev.mortise.core.code;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.oop.Handle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the instructions of one method have thrown, for the compiler. */
public final class Failures {
  public static final String INDEX = "java/lang/ArrayIndexOutOfBoundsException";
  public static final String DIVISION = "java/lang/ArithmeticException";
  public static final String CAST = "java/lang/ClassCastException";

  private static final List<String> CHECKS =
      List.of(GuestThrow.NULL_POINTER, INDEX, DIVISION, CAST);

  private static final class Site {
    final int[] counts = new int[CHECKS.size()];
    final @Nullable Handle[] ready = new Handle[CHECKS.size()];
  }

  private Map<Integer, Site> sites = Map.of();
  private volatile int readyCount;

  /**
   * Notes an exception at an instruction. Returns how often it has failed with one of that class,
   * or 0 if that is not the class of a failed check.
   */
  public synchronized int note(int pc, @Nullable String className) {
    if (sites.isEmpty()) {
      sites = new HashMap<>();
    }
    Site site = sites.get(pc);
    if (site == null) {
      site = new Site();
      sites.put(pc, site);
    }
    int check = className == null ? -1 : CHECKS.indexOf(className);
    return check < 0 ? 0 : ++site.counts[check];
  }

  /** Whether the instruction's handlers matter. */
  public synchronized boolean hasThrown(int pc) {
    return sites.containsKey(pc);
  }

  /** Gives compiled code an exception to throw whenever this noted check fails. */
  public synchronized void makeReady(int pc, String className, Handle exception) {
    Objects.requireNonNull(sites.get(pc)).ready[CHECKS.indexOf(className)] = exception;
    readyCount++;
  }

  public synchronized @Nullable Handle ready(int pc, String className) {
    Site site = sites.get(pc);
    return site == null ? null : site.ready[CHECKS.indexOf(className)];
  }

  /** The number of checks that have an exception ready. */
  public int readyCount() {
    return readyCount;
  }
}
