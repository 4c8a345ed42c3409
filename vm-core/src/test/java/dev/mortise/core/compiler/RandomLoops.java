package dev.mortise.core.compiler;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Writes a Java program of random loops over a few fields and arrays, so that most loads look
 * invariant and many are not: arguments alias, and rare calls change fields, swap arrays, move
 * objects and throw. The driver starts tame, then brings in the rare paths, aliases and new
 * classes. For half of the methods, a second thread competes for the same locks.
 */
@SuppressWarnings("InlineFormatString") // The templates are a page long.
final class RandomLoops extends Grammar {
  private static final String TEMPLATE =
      """
      import java.lang.invoke.*;
      import java.util.*;
      public class Generated {
        interface Op { int apply(Cell c, int x); }
        static class Cell implements Op {
          int x, y, size = 12; long w; volatile int v;
          /** Zero, except while a rival holds the lock. */
          int taint;
          int[] data = new int[16]; Cell next = this; Object[] items = {this, this, this, this};
          public int apply(Cell c, int k) { return k + x; }
          int peek(int k) { return data[k & 7] + y; }
          synchronized int get() { return x + taint; }
          synchronized void add(int k) { k += taint; if (size == data.length) grow(); data[size++] = k; size &= 31; }
          synchronized int take() { return size <= 4 ? refill() : data[--size] + taint; }
          synchronized int both(Cell c) { y += 1 + taint; return c.get() + get(); }
          int refill() { size = 12; data = data.clone(); return data[3]++; }
          void grow() { data = Arrays.copyOf(data, Math.min(40, data.length + 5)); x++; }
        }
        static class Writer extends Cell {
          public int apply(Cell c, int k) { c.x += k; return c.y; }
          int peek(int k) { return data[k & 7]++; }
        }
        static class Swapper extends Cell {
          public int apply(Cell c, int k) { int[] t = c.data; c.data = data; data = t; return ++total; }
          synchronized int get() { return ++x; }
        }
        static class Thrower extends Cell {
          public int apply(Cell c, int k) { c.y--; if ((k & 15) == 5) throw new IllegalStateException(); return k; }
        }
        static final VarHandle X, INTS = MethodHandles.arrayElementVarHandle(int[].class);
        static final MethodHandle GROW;
        static final java.lang.reflect.Field Y;
        static {
          try {
            X = MethodHandles.lookup().findVarHandle(Cell.class, "x", int.class);
            GROW = MethodHandles.lookup().findVirtual(Cell.class, "grow", MethodType.methodType(void.class));
            Y = Cell.class.getDeclaredField("y");
          } catch (ReflectiveOperationException e) { throw new AssertionError(e); }
        }
        static final Cell FIXED = new Cell();
        static final Op[] OPS = {new Cell(), new Writer(), new Swapper(), (c, k) -> c.size = 6 + (k & 7)};
        static int total, limit, ticks, fuel;
        static int[] table;
        static Cell current;
        static Object litter;
        /** Recursion keeps this from being inlined whole. */
        static int deep(Cell c, int depth) {
          if (depth > 0) return deep(c, depth - 1) + 1;
          c.x += 3; c.y ^= 5; c.w--; c.data[1]++; total++; limit = 8 + (total & 7);
          c.data = c.data.clone(); table = table.clone(); current = c; c.next = c.next.next;
          return c.x;
        }
        static void fail(Cell c, int depth) {
          if (depth > 0) fail(c, depth - 1);
          c.x--; c.data = c.data.clone(); total += 2;
          throw new IllegalStateException();
        }
        static void litter() { for (int i = 0; i < 4; i++) litter = new byte[20_000]; }
        static Cell make(int kind) {
          return switch (kind & 3) { case 0 -> new Cell(); case 1 -> new Writer();
              case 2 -> new Swapper(); default -> new Thrower(); };
        }
        static long digest(Cell c) {
          if (c == null) return 1;
          if (Thread.holdsLock(c)) throw new AssertionError("still locked");
          return c.x + 3L * c.y + 5L * c.size + 7 * c.w + c.v + Arrays.hashCode(c.data);
        }
        /** Locks, hashes and waits on the cells in use, and stops their user, but changes no result. */
        static class Rival extends Thread {
          final Thread user = currentThread();
          volatile Cell p = FIXED, q;
          volatile List<Cell> used;
          Rival() { setDaemon(true); }
          public void run() {
            for (int turn = 0; used == null; turn++) {
              int mix = turn * 0x9E3779B9 >>> 8;
              Cell c = mix %% 7 == 0 ? FIXED : mix %% 2 == 0 ? p : q;
              if (mix %% 61 == 0) user.getStackTrace();
              if (mix %% 13 == 0) System.identityHashCode(c);
              if (c != null) visit(c, mix);
              for (int i = 0; i < mix %% 97; i++) onSpinWait();
            }
            // Only another thread can tell a free lock from one that has lost its holder's record.
            for (Cell c : used) if (c != null) synchronized (c) {}
          }
          void visit(Cell c, int mix) {
            synchronized (c) {
              c.taint = 1000;
              for (int i = 0; i < mix %% 11 && used == null; i++) onSpinWait();
              c.taint = 0;
              if (mix %% 1009 == 0) try { c.wait(1); } catch (InterruptedException e) { throw new AssertionError(e); }
            }
          }
          void finish(List<Cell> cells) throws InterruptedException {
            used = cells;
            join(60_000);
            if (isAlive()) throw new AssertionError("a lock was left held");
          }
        }
        /** Returns while another thread holds the lock, which it does for two milliseconds. */
        static void occupy(Cell c) {
          Thread holder = Thread.ofPlatform().start(() -> {
            synchronized (c) {
              c.taint = 1000;
              try { Thread.sleep(2); } catch (InterruptedException e) { throw new AssertionError(e); }
              c.taint = 0;
            }
          });
          while (holder.isAlive() && holder.getState() != Thread.State.TIMED_WAITING) Thread.yield();
        }
        %s
        static long call(int method, int n, int rare, Cell p, Cell q, int[] a, int[] b) throws Throwable {
          switch (method) { %s }
          throw new AssertionError();
        }
        public static String run() throws Throwable {
          StringBuilder out = new StringBuilder();
          for (int method = 0, methods = %d; method < methods; method++) {
            long sum = 0;
            List<Cell> cells = new ArrayList<>(List.of(FIXED));
            Rival rival = new Rival();
            // A rival ends the biases, which the first methods are to keep.
            if (method >= methods / 2) rival.start();
            FIXED.data = new int[16]; FIXED.size = 12;
            for (int round = 0; round < 240; round++) {
              // Half of the methods meet their rare paths before they are first compiled.
              int stage = round / 60, mix = round * 0x9E3779B9 >>> 8;
              int rare = (stage > 0 || method %% 2 == 0) && round %% 3 == 0 ? mix %% 12 : -99;
              Cell p = make(stage == 3 ? mix : 0);
              Cell q = stage < 2 ? make(0) : mix %% 3 == 0 ? p : mix %% 41 == 1 ? null : make(stage == 3 ? mix >> 3 : 0);
              int[] a = stage >= 2 && mix %% 5 == 0 ? p.data : new int[stage == 3 ? 6 + mix %% 19 : 16];
              int[] b = stage >= 2 && mix %% 7 < 2 ? a : stage == 3 && mix %% 43 == 0 ? null : new int[16];
              for (int i = 0; i < a.length; i++) a[i] = i * round + 1;
              if (q != null) p.next = q;
              Collections.addAll(cells, rival.p = p, rival.q = q);
              p.x = round; table = stage >= 2 && mix %% 4 == 0 ? a : new int[16];
              current = stage >= 2 ? p : FIXED; limit = 12; fuel = 600;
              if (round == 115) occupy(p);
              try {
                sum = sum * 31 + call(method, stage < 2 ? 12 : mix %% 19 - 1, rare, p, q, a, b);
              } catch (RuntimeException e) {
                sum = sum * 31 + e.getClass().getName().hashCode();
              }
              sum += total + digest(p) + 3 * digest(q) + 5 * digest(FIXED) + Arrays.hashCode(a)
                  + 3 * Arrays.hashCode(b) + 5 * Arrays.hashCode(table);
            }
            rival.finish(cells);
            out.append(method).append(' ').append(sum).append('\\n');
          }
          return out.toString();
        }
        public static void main(String[] arguments) throws Throwable { System.out.print(run()); }
      }
      """;

  private static final String METHOD =
      """
      static class Late%1$d { static int value = deep(current, 1); }
      static long m%1$d(int n, int rare, Cell p, Cell q, int[] a, int[] b) throws Throwable {
        int s = 1, t = 0; long z = 0; Cell r = p;
        %2$s
        return s + 3L * t + 5 * z + r.x;
      }
      """;

  // #O is a loop, #B its body, #S a statement, #I an int, #X an index, #A an array, #R a cell, #N a
  // bound, #Q a rare condition, #E a rare event, #i a counter in scope and #M the method's number.
  private static final String[] LOOPS = {
    "for (int #V = 0; #V < #N; #V++) { #B }",
    "for (int #V = 0; #V < #N; #V++) { #B }",
    "for (int #V = 0; #V < n; #V++) { #B }",
    "for (int #V = 1; #V <= #N - 2; #V += 2) { #B }",
    "for (int #V = #N - 1; #V >= 0; #V--) { #B }",
    "for (int #V = #N - 1; #V > 1; #V -= 3) { #B }",
    "for (int #V = 0; #V != 11; #V++) { #B }",
    "for (int #V = 0; #N > #V; ) { #V++; #B }",
    "for (int #V = Integer.MAX_VALUE - 9; #V > 0; #V += 2) { #B }",
    "for (int #V = Integer.MAX_VALUE - 20; #V < Integer.MAX_VALUE - n && fuel-- > 0; #V += 3) { #B"
        + " }",
    "for (long #Vl = 0; #Vl < #N; #Vl++) { int #V = (int) #Vl; #B }",
    "{ int #V = -1; do { #V++; #B } while (#V < #N - 1); }",
    "{ int #V = -1; while (true) { if (++#V >= #N) break; #B } }",
    "{ int #V = -1; for (int #Ve : #A) { #V++; s += #Ve; #B } }",
    "for (int #V = 0; #V < 9; #V++, r = r.next) { #B }",
    "synchronized (#R) { for (int #V = 0; #V < #N; #V++) { #B } }",
    "for (int #V = 0; #V < #N; #V++) synchronized (#R) { #B }",
    "for (int #V = 0; #V < #N; #V++) try { #B } catch (RuntimeException #Ve) { t += #I; }"
  };
  private static final String[] BODIES = {
    "s += #I; #S",
    "#S t ^= #I;",
    "s += #I; if (#Q) { #E } t += #I;",
    "if (#Q) { #E } s = s * 3 + #I; #S",
    "#S s += #I; if (#Q) { #E }",
    "s += #R.x + #A[#X]; #S if (#Q) { #E } t += #R.x + #A[#X];",
    "if (#Q) { #E continue; } #S s -= #I;",
    "#S if (#Q) { #E if (#C) break; } z += #I;"
  };
  private static final String[] BOUNDS = {
    "n", "12", "limit", "a.length", "p.size", "p.data.length", "table.length", "q.size"
  };
  private static final String[] CELLS = {
    "p", "p", "p", "p", "q", "q", "r", "p.next", "current", "FIXED", "((Cell) p.items[1])"
  };
  private static final String[] ARRAYS = {"a", "a", "b", "p.data", "p.data", "#R.data", "table"};
  private static final String[] INDEXES = {
    "#i", "#i & 7", "#i & 7", "#i & 31", "1", "1", "s & 3", "n & 7", "#R.y & 3", "(#i >> 1) + 1"
  };
  private static final String[] INT_LEAVES = {
    "s",
    "#i",
    "#R.x",
    "#R.x",
    "p.x",
    "#R.y",
    "#R.size",
    "(int) #R.w",
    "total",
    "limit",
    "#A[#X]",
    "#A[#X]",
    "#A.length",
    "a[(s & 0x7FFFFFFF) % a.length]",
    "a[(t & 63) % b.length]",
    "b[(s & -2) % b.length]"
  };
  private static final String[] INTS = {
    "(#I + #I)",
    "(#I * 3 - #I)",
    "(#I ^ #I)",
    "(#I / (n + 1))",
    "(#C ? #I : #I)",
    "#R.get()",
    "#R.peek(#i)",
    "#R.apply(#R, #i)",
    "#R.take()",
    "#R.both(#R)"
  };
  private static final String[] CONDITIONS = {
    "(#I < #I)",
    "(#i & 1) == 0",
    "n > 5",
    "#R == #R",
    "#A == #A",
    "#R instanceof Writer",
    "q != null"
  };
  private static final String[] RARE_CONDITIONS = {
    "#i == rare",
    "#i == rare",
    "#i == rare",
    "(++ticks & 63) == 0",
    "++ticks % 701 == 0",
    "rare > 9",
    "rare > 0 && (#I & 7) == 0"
  };
  private static final String[] EVENTS = {
    "deep(#R, 3);",
    "deep(p, 3);",
    "t += deep(#R, 2);",
    "deep(p, 3); litter();",
    "litter();",
    "#R.grow();",
    "#R.refill();",
    "fail(#R, 2);",
    "#R.x++;",
    "#R.size = 7;",
    "limit = 9;",
    "try { fail(#R, 2); } catch (IllegalStateException #V) { t += #I; }",
    "t += OPS[ticks++ & 3].apply(#R, #i);",
    "t += Late#M.value;",
    "p.data = #A;",
    "table = #A;",
    "a = #A;",
    "p = #R;",
    "current = #R;",
    "p.next = #R;",
    "p.items[1] = #R;",
    "#R.v++;",
    "System.arraycopy(#A, 0, #A, 1, 4);",
    "Arrays.fill(#A, #I);",
    "Arrays.sort(#A);",
    "X.set(#R, #I);",
    "X.getAndAdd(#R, 2);",
    "INTS.setOpaque(#A, 1, #I);",
    "Y.setInt(#R, #I);",
    "GROW.invokeExact(#R);",
    "System.identityHashCode(#R);",
    "t += Thread.holdsLock(#R) ? 1 : 0;",
    "synchronized (p) { p.notifyAll(); deep(p, 2); }",
    "if (#C) return s;",
    "#E #E",
    "#S"
  };
  private static final String[] SIMPLE_STATEMENTS = {
    "s += #I;", "t = #I;", "z = z * 5 + #I;", "#R.x = #I;", "#R.y += #I;", "#R.w += #I;",
    "total += #I;", "#A[#X] = #I;", "#A[#X] += #I;", "#R.add(#I);", "r = #R;", "t += #R.get();"
  };
  private static final String[] COMPOUND_STATEMENTS = {
    "#O",
    "#O",
    "{ #S #S }",
    "if (#C) { #S } else { #S }",
    "if (#Q) { #E } else { #S }",
    "synchronized (#R) { #S }",
    "synchronized (p) { s += p.taint; #S }",
    "synchronized (#R) { s += #I; if (#Q) { #E } t += #I; }",
    "try { #S } catch (RuntimeException #V) { t += #I; }",
    "try { #S } finally { total += #I; }",
    "{ int[] #V = {#I, #I}; #S s += #V[#i & 1]; if (#Q) litter = #V; }",
    "switch (#i & 3) { case 0: #S break; case 1: #S }"
  };

  private final Deque<String> counters = new ArrayDeque<>();
  private int method;

  private RandomLoops(long seed) {
    super(seed);
  }

  static String source(long seed, int methods) {
    RandomLoops program = new RandomLoops(seed);
    StringBuilder bodies = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < methods; i++) {
      program.method = i;
      bodies.append(METHOD.formatted(i, program.expand(i % 4 == 0 ? "#O #O" : "#O", 1 + i % 3)));
      cases.append("case %d: return m%d(n, rare, p, q, a, b);\n".formatted(i, i));
    }
    return TEMPLATE.formatted(bodies, cases, methods);
  }

  @Override
  String produce(char category, int depth) {
    boolean leaf = depth <= 1 || random.nextInt(3) == 0;
    return switch (category) {
      case 'O' -> loop(depth);
      case 'B' -> anyOf(BODIES, depth);
      case 'N' -> anyOf(BOUNDS, 0);
      case 'R' -> anyOf(CELLS, 0);
      case 'A' -> anyOf(ARRAYS, 0);
      case 'X' -> anyOf(INDEXES, 0);
      case 'Q' -> anyOf(RARE_CONDITIONS, 0);
      case 'E' -> anyOf(EVENTS, depth - 1);
      case 'C' -> anyOf(CONDITIONS, depth - 1);
      case 'I' -> anyOf(leaf ? INT_LEAVES : INTS, depth - 1);
      case 'i' -> random.nextInt(4) == 0 ? counters.getLast() : counters.getFirst();
      case 'M' -> Integer.toString(method);
      default -> leaf ? anyOf(SIMPLE_STATEMENTS, 2) : anyOf(COMPOUND_STATEMENTS, depth - 1);
    };
  }

  private String loop(int depth) {
    counters.push("i" + counters.size());
    String form = LOOPS[random.nextInt(LOOPS.length)].replace("#V", counters.getFirst());
    String text = expand(form, depth);
    counters.pop();
    return text;
  }
}
