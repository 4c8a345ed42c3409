// options: -Dmortise.compiler.synchronous=true -Dmortise.compiler.strict=true -Dmortise.compiler.threshold=200
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Arrays;

/** The edges of what the compiler does to loops, to array copies and to the stack. */
public class CompiledLoops {
  static volatile boolean stop;
  static int[] current = new int[8];
  static int depth;

  static long up(int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i += 3) {
      sum += i;
      if (i < 0 && from > 0) {
        break;
      }
    }
    return sum;
  }

  static long down(int from, int to) {
    long sum = 0;
    for (int i = from; i >= to; i--) {
      sum += i;
      if (i > from) {
        break;
      }
    }
    return sum;
  }

  static int sum(int[] values, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i];
    }
    return sum;
  }

  static void bounds() {
    long sum = 0;
    for (int i = 0; i < 2000; i++) {
      sum += up(0, i) + down(i, -i) + sum(current, i & 7);
    }
    System.out.println(sum + " " + up(0, 100_000) + " " + down(50_000, -50_000));
    System.out.println(up(Integer.MAX_VALUE - 10_001, Integer.MAX_VALUE));
    System.out.println(down(Integer.MIN_VALUE + 10_000, Integer.MIN_VALUE));
    System.out.println("no iteration, no check: " + sum(null, 0));
    try {
      sum(current, 9);
    } catch (ArrayIndexOutOfBoundsException e) {
      System.out.println("out of bounds");
    }
  }

  static void aliases(int[] first, int[] second) {
    long sum = 0;
    for (int i = 0; i < 100_000; i++) {
      sum += first[0] + current.length;
      second[0] = i;
      if (i == 60_000) {
        current = first;
      }
    }
    System.out.println(sum);
  }

  /** Each of the loops takes over in turn, and exceptions keep leaving them. */
  static void nest() {
    long sum = 0;
    int[] small = new int[5];
    for (int outer = 0; outer < 60; outer++) {
      for (int middle = 0; middle < 60; middle++) {
        for (int inner = 0; inner < 60; inner++) {
          try {
            sum += small[inner % 59 / 11]++ + outer * middle;
          } catch (ArrayIndexOutOfBoundsException e) {
            sum--;
          }
        }
      }
    }
    System.out.println(sum);
  }

  static void polls() throws InterruptedException {
    int[] cells = new int[1 << 16];
    Thread spinner =
        new Thread(
            () -> {
              while (!stop) {
                for (int i = 0; i < cells.length; i++) {
                  cells[i]++;
                }
              }
            });
    spinner.start();
    for (int i = 0; i < 10; i++) {
      Thread.sleep(20);
      System.gc();
    }
    stop = true;
    spinner.join();
    System.out.println("distinct counts " + Arrays.stream(cells).distinct().count());
  }

  static void weakly() throws InterruptedException {
    current = new int[1];
    WeakReference<int[]> weak = new WeakReference<>(current);
    Thread watcher =
        new Thread(
            () -> {
              while (weak.get() != null) {}
            });
    watcher.start();
    Thread.sleep(500);
    current = null;
    while (!watcher.join(Duration.ofMillis(20))) {
      System.gc();
    }
    System.out.println("the watcher saw the reference cleared");
  }

  static void copy(char[] text, int from, int to, int count) {
    System.arraycopy(text, from, text, to, count);
  }

  static void copies() {
    long sum = 0;
    for (int i = 0; i < 6000; i++) {
      char[] text = "abcdefghijklmnopqrstuvwx".toCharArray();
      try {
        copy(text, i % 7 - i / 5000, i % 11 - i / 5500, i % 17 - i / 5800);
      } catch (IndexOutOfBoundsException e) {
        sum++;
      }
      sum = 31 * sum + Arrays.hashCode(text);
    }
    System.out.println(sum);
  }

  static long recurse(long a, Object b) {
    depth++;
    return String.valueOf(b).length() + Math.max(a, recurse(a + 1, b));
  }

  static void overflows() {
    for (int i = 0; i < 3; i++) {
      depth = 0;
      try {
        recurse(0, "text");
      } catch (StackOverflowError e) {
        System.out.println("overflow, deep enough: " + (depth > 3000));
      }
    }
  }

  public static void main(String[] arguments) throws InterruptedException {
    bounds();
    int[] shared = new int[3];
    aliases(shared, shared);
    nest();
    polls();
    weakly();
    copies();
    overflows();
  }
}
