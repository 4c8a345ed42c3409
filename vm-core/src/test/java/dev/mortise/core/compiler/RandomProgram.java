package dev.mortise.core.compiler;

/**
 * Writes a Java program of random methods, and a driver that prints a checksum for each. The driver
 * first passes tame arguments, and later ones that take new paths, meet new classes and throw.
 */
@SuppressWarnings("InlineFormatString") // The templates are a page long.
final class RandomProgram extends Grammar {
  private static final String TEMPLATE =
      """
      public class Generated {
        static class Base {
          int i; long l; byte b; char c; short s; boolean z; float f; double d; volatile int v;
          Base next;
          int step(int x) { return x + i; }
          synchronized int locked(int x) { i += x; return 100 / (x | b); }
        }
        static class Twice extends Base { int step(int x) { return 2 * x - s; } }
        static final class Picky extends Base implements Comparable<Base> {
          int step(int x) { if ((x & 7) == 3) throw new IllegalStateException(); return ~x; }
          public int compareTo(Base other) { return i - other.i; }
        }
        static final class Pair {
          byte small; double wide; Base base; Pair inner;
          Pair(int small, Base base) { this.small = (byte) small; this.base = base; }
          int sum() { return small + (int) wide + base.i; }
        }
        static int counter;
        static long leaf(int x, long y, Base p, int[] a) { return y / x + p.i + a[0]; }
        static Base make(int n) {
          return switch (n & 3) { case 0 -> new Base(); case 1 -> new Twice();
              case 2 -> new Picky(); default -> null; };
        }
        %s
        static long call(int method, int x, long y, Base p, int[] a) {
          switch (method) { %s }
          throw new AssertionError();
        }
        public static String run() {
          StringBuilder out = new StringBuilder();
          int[] edges = {0, -1, 1, 31, 64, Integer.MIN_VALUE, Integer.MAX_VALUE, 255, -129};
          for (int method = 0; method < %d; method++) {
            long sum = 0;
            for (int n = 0; n < 300; n++) {
              boolean tame = n < 150;
              int x = tame ? 1 + n %% 5 : n %% 2 == 0 ? edges[n %% 9] : n * 0x9E3779B9;
              int[] a = !tame && n %% 37 == 0 ? null : new int[tame ? 16 : n %% 20];
              try {
                sum = sum * 31 + call(method, x, (long) x * x * n, make(tame ? 0 : n / 3), a);
              } catch (RuntimeException e) {
                sum = sum * 31 + e.getClass().getName().hashCode();
              }
              sum += counter + java.util.Arrays.hashCode(a);
            }
            out.append(method).append(' ').append(sum).append('\\n');
          }
          return out.toString();
        }
        public static void main(String[] arguments) { System.out.print(run()); }
      }
      """;

  private static final String METHOD =
      """
      static long m%d(int x, long y, Base p, int[] a) {
        int u = 7; float f = x; double d = y; Base q = new Base();
        byte[] bytes = new byte[8]; Base[] objects = x > 9 ? new Twice[4] : new Base[4];
        %s
        return x + 3 * y + 5 * u + Float.floatToIntBits(f) + Double.doubleToLongBits(d)
            + bytes[x & 7] + (q == null ? 0 : q.i + q.l + q.b + q.c + q.s + q.v);
      }
      """;

  // In a form, #I #L #D #C #R #S stand for an int, long, double, condition, reference and
  // statement. #K is a constant and #M an earlier method.
  private static final String[] INT_LEAVES = {"x", "u", "#K", "q.i", "counter", "a.length", "q.c"};
  private static final String[] INTS = {
    "(#I + #I)",
    "(#I - #I)",
    "(#I * #I)",
    "(#I / (#I | 1))",
    "(u % (x ^ 64))",
    "(#I / 7)",
    "(#I << #I)",
    "(#I >> #K)",
    "(#I >>> #I)",
    "(#I & #I)",
    "(#I | #I)",
    "(#I ^ #I)",
    "(- #I)",
    "(int) #L",
    "(int) #D",
    "(int) f",
    "(byte) #I",
    "(char) #I",
    "(short) #I",
    "a[#I & 15]",
    "bytes[#I & 7]",
    "#R.step(#I)",
    "#R.locked(#I)",
    "#R.b",
    "#R.s",
    "#R.v",
    "(#C ? #I : #I)",
    "Long.compare(#L, #L)",
    "Math.max(#I, #I)",
    "Long.bitCount(#L)",
    "Math.round(f)",
    "(new int[#I % 9 + 7]).length",
    "(new long[2][#I & 3])[1].length"
  };
  private static final String[] LONG_LEAVES = {"y", "q.l", "#KL", "0x123456789ABCDEFL"};
  private static final String[] LONGS = {
    "(#L + #L)",
    "(#L - #L)",
    "(#L * #L)",
    "(#L / (#L | 1))",
    "(#L % (y | 2))",
    "(#L << #I)",
    "(#L >> #K)",
    "(#L >>> #I)",
    "(#L & #L)",
    "(#L | #L)",
    "(#L ^ #L)",
    "(- #L)",
    "(long) #I",
    "(long) #D",
    "(long) f"
  };
  private static final String[] DOUBLE_LEAVES = {
    "d", "(double) f", "q.d", "0.5", "-0.0", "Double.NaN"
  };
  private static final String[] DOUBLES = {
    "(#D + #D)",
    "(#D - #D)",
    "(#D * #D)",
    "(#D / #D)",
    "(#D % 3)",
    "(- #D)",
    "(double) #I",
    "(double) #L",
    "(double) (f * (float) #D - q.f / (float) #L)",
    "Math.sqrt(#D)"
  };
  private static final String[] CONDITIONS = {
    "(#I < #I)",
    "(#I >= #K)",
    "(#I == #I)",
    "(#L > #L)",
    "(#L != 0)",
    "(#D <= #D)",
    "(f > #I)",
    "(p == null)",
    "(#R != #R)",
    "(#R instanceof Twice)",
    "(p instanceof Comparable)",
    "q.z"
  };
  private static final String[] REFERENCES = {"p", "p", "q", "q", "q", "make(x & 1)"};
  private static final String[] SIMPLE_STATEMENTS = {
    "x = #I;",
    "u += #I;",
    "u++;",
    "y = #L;",
    "d = #D;",
    "f = (float) #D;",
    "counter += #I;",
    "#R.i = #I;",
    "#R.l = #L;",
    "#R.b = (byte) #I;",
    "#R.c = (char) #I;",
    "#R.s = (short) #I;",
    "#R.z = #C;",
    "#R.f = f;",
    "#R.d = #D;",
    "#R.v = #I;",
    "a[#I & 15] = #I;",
    "q = #R;",
    "bytes[#I & 7] = (byte) #I;",
    "#R.next = #R;",
    "objects[#I & 3] = #R;",
    "if (q.next != null) q = q.next;",
    "if (objects[1] != null) p = objects[1];",
    "if (x > 5) u += ((Twice) #R).s;",
    "{ int #V = x; x = u; u = #V; }",
    "if (#C && x > 5) throw new IllegalArgumentException();",
    "if (#C && #C) return #L;"
  };
  private static final String[] COMPOUND_STATEMENTS = {
    "{ #S #S #S }",
    "if (#C) { #S #S }",
    "if (#C) { #S } else { #S }",
    "for (int #V = 0; #V < a.length; #V++) { u += a[#V]; #S }",
    "for (int #V = 0; #V < 12; #V += 3) { a[#V] += q.i; #S }",
    "for (int #V = #I & 7; #V >= 0; #V--) { #S if (#C) continue; #S }",
    "{ int #V = 0; do { #S if (#C) break; } while (++#V < 5); }",
    "switch (#I & 3) { case 0: #S case 1: #S break; case 2: break; default: #S }",
    "switch ((int) #I) { case -1: #S break; case 3: case 1000: #S }",
    "try { #S #S } catch (RuntimeException #V) { u--; #S }",
    "try { #S } catch (IllegalStateException | NullPointerException #V) { y++; }",
    "{ Pair #V = new Pair(#I, #R); #S #V.small += #I; if (#C) #V.wide = #D; #S u += #V.sum(); }",
    "{ Pair #V = new Pair(u, p); #V.inner = new Pair(x, q); #S #V.inner.small++; #S u ^="
        + " #V.inner.sum(); }",
    "for (Pair #V = new Pair(0, q); #V.small < 4; #V.small++) { #S #V.base = #R; y += #V.sum(); }",
    "try { #S } finally { counter ^= u; }",
    "synchronized (#R) { #S #S }",
    "try { y += #M(#I, #L, #R, a); } catch (ArithmeticException #V) { u = 1; }"
  };

  /** Only the first methods are called by others, which keeps the running time in bounds. */
  private static final int CALLEES = 6;

  private int method;

  private RandomProgram(long seed) {
    super(seed);
  }

  static String source(long seed, int methods) {
    RandomProgram program = new RandomProgram(seed);
    StringBuilder bodies = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < methods; i++) {
      program.method = i;
      bodies.append(METHOD.formatted(i, program.expand("#S #S #S", i < CALLEES ? 2 : 4)));
      cases.append("case %d: return m%d(x, y, p, a);\n".formatted(i, i));
    }
    return TEMPLATE.formatted(bodies, cases, methods);
  }

  @Override
  String produce(char category, int depth) {
    boolean leaf = depth <= 1 || random.nextInt(3) == 0;
    return switch (category) {
      case 'K' -> Integer.toString(random.nextInt(1 << (1 + random.nextInt(30))));
      case 'M' -> method < CALLEES ? "leaf" : "m" + random.nextInt(CALLEES);
      case 'I' -> anyOf(leaf ? INT_LEAVES : INTS, depth - 1);
      case 'L' -> anyOf(leaf ? LONG_LEAVES : LONGS, depth - 1);
      case 'D' -> anyOf(leaf ? DOUBLE_LEAVES : DOUBLES, depth - 1);
      case 'C' -> anyOf(CONDITIONS, depth - 1);
      case 'R' -> anyOf(REFERENCES, 0);
      default -> leaf ? anyOf(SIMPLE_STATEMENTS, 3) : anyOf(COMPOUND_STATEMENTS, depth - 1);
    };
  }
}
