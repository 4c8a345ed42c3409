package dev.mortise.stress.benchmark;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** The parts of the language and library that lean on the VM. */
final class Machinery {
  private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);

  private Machinery() {}

  static long exceptions() {
    long caught = 0;
    for (int i = 0; i < 4000; i++) {
      try {
        caught += descend(i % 6, i);
      } catch (IllegalArgumentException e) {
        caught += 2;
      }
    }
    return caught;
  }

  private static int descend(int depth, int value) {
    if (depth == 0 && value % 4 != 0) {
      throw new IllegalArgumentException("odd one out");
    }
    return depth == 0 ? value : 1 + descend(depth - 1, value);
  }

  @SuppressWarnings("UnnecessaryAsync") // What they cost uncontended is the point.
  static long atomics() {
    AtomicLong counter = new AtomicLong();
    ReentrantLock lock = new ReentrantLock();
    Map<Integer, Integer> map = new ConcurrentHashMap<>();
    int[] cells = new int[64];
    for (int i = 0; i < 30_000; i++) {
      counter.addAndGet((int) ELEMENT.getAndAdd(cells, i & 63, 1));
      ELEMENT.setRelease(cells, (i + 1) & 63, i);
      map.put(i & 127, i);
      lock.lock();
      try {
        cells[0]++;
      } finally {
        lock.unlock();
      }
    }
    return counter.get() + map.hashCode();
  }

  /** Reached only through reflection. */
  public static final class Account {
    public long balance;

    public long deposit(int amount) {
      balance += amount;
      return balance;
    }
  }

  static long reflection() throws ReflectiveOperationException {
    Constructor<Account> constructor = Account.class.getConstructor();
    Method deposit = Account.class.getMethod("deposit", int.class);
    Field balance = Account.class.getField("balance");
    long sum = 0;
    for (int i = 0; i < 20_000; i++) {
      Account account = constructor.newInstance();
      sum += (long) deposit.invoke(account, i) + balance.getLong(account);
    }
    return sum;
  }

  private sealed interface Shape {}

  private record Circle(int radius) implements Shape {}

  private record Box(int width, int height) implements Shape {}

  private record Pair(Shape first, Shape second) implements Shape {}

  static long records() {
    Set<Shape> seen = new HashSet<>();
    long sum = 0;
    for (int i = 0; i < 15_000; i++) {
      Shape shape =
          new Pair(new Circle(i % 50), i % 2 == 0 ? new Box(i % 7, i % 11) : new Circle(i % 3));
      sum += area(shape) + (seen.add(shape) ? 1 : 0);
    }
    return sum;
  }

  private static long area(Shape shape) {
    return switch (shape) {
      case Circle(int radius) -> 3L * radius * radius;
      case Box(int width, int height) -> (long) width * height;
      case Pair(Shape first, Shape second) -> area(first) + area(second);
    };
  }
}
