package dev.mortise.cli.guest;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.CharBuffer;
import java.util.ArrayList;

/**
 * Takes the interpreter's loop down each of its branches, the failing ones too. The host compiles
 * only the branches that its profile has seen, and compiles the whole loop again for each new one;
 * with this profile in the start-up cache, it compiles the loop once.
 */
@SuppressWarnings({"NullAway", "DereferenceWithNullBranch"}) // It is meant to throw.
final class InstructionMix {
  private static final int ROUNDS = 12;
  private static final int KINDS_OF_ACCESS = 30;
  private static final Object[] SAMPLES = {
    null, "text", 1, 2L, new int[0], CharBuffer.allocate(0), new ArrayList<String>(), new Object()
  };
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(int[].class);

  private boolean flag;
  private byte tiny;
  private char letter;
  private short small;
  private int number;
  private long wide;
  private Object text = "";
  private final byte[] bytes = new byte[1];
  private final boolean[] flags = new boolean[1];
  private final char[] chars = new char[1];
  private final short[] shorts = new short[1];
  private final int[] ints = new int[1];
  private final long[] longs = new long[1];
  private final Object[] objects = new CharSequence[1];

  private InstructionMix() {}

  static long run() throws InterruptedException {
    InstructionMix[] targets = {new InstructionMix(), null};
    long sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = -150; i < 150; i++) {
        sum += compare(i % 3, i % 2) + choose(i % 7) + types(SAMPLES[i & 7]);
      }
      for (int i = 0; i < 8 * KINDS_OF_ACCESS; i++) {
        try {
          sum +=
              access(
                  targets[i / KINDS_OF_ACCESS % 2],
                  i % KINDS_OF_ACCESS,
                  i / KINDS_OF_ACCESS / 2 % 2);
        } catch (RuntimeException expected) {
          sum++;
        }
      }
      // The host's compiler needs a moment to take in what it has just learnt.
      Thread.sleep(60);
    }
    return sum;
  }

  private static int compare(int x, int y) {
    int bits =
        (x == y ? 1 : 0)
            + (x != y ? 1 : 0)
            + (x < y ? 1 : 0)
            + (x >= y ? 1 : 0)
            + (x > y ? 1 : 0)
            + (x <= y ? 1 : 0);
    bits +=
        (x == 0 ? 1 : 0)
            + (x != 0 ? 1 : 0)
            + (x < 0 ? 1 : 0)
            + (x >= 0 ? 1 : 0)
            + (x > 0 ? 1 : 0)
            + (x <= 0 ? 1 : 0);
    double ratio = (double) x / y;
    float single = (float) ratio;
    return bits
        + (ratio < 0 ? 1 : 0)
        + (ratio > 0 ? 1 : 0)
        + (single < 0 ? 1 : 0)
        + (single > 0 ? 1 : 0)
        + (int) ratio
        + (int) (long) single;
  }

  private static int choose(int key) {
    return switch (key) {
      case -1000, -3 -> 1;
      case -2, 2 -> 2;
      case 5, 1000 -> 3;
      default -> 4;
    };
  }

  private static int types(Object sample) {
    CharSequence[] texts = new CharSequence[1];
    if (sample == null || sample instanceof CharSequence) {
      texts[0] = (CharSequence) sample;
    }
    return (sample instanceof Number ? 1 : 0)
        + (sample instanceof Comparable<?> ? 1 : 0)
        + (sample != null && sample.toString().isEmpty() ? texts.length : 0);
  }

  private static long access(InstructionMix mix, int kind, int index) {
    long result = 0;
    switch (kind) {
      case 0 -> result = mix.tiny;
      case 1 -> result = mix.letter;
      case 2 -> result = mix.small;
      case 3 -> result = mix.number;
      case 4 -> result = mix.wide;
      case 5 -> result = mix.flag ? 1 : 0;
      case 6 -> mix.flag = true;
      case 7 -> mix.tiny = 1;
      case 8 -> mix.small = 1;
      case 9 -> mix.number = 1;
      case 10 -> mix.wide = 1;
      case 11 -> mix.text = "text";
      case 12 -> mix.bytes[index] = mix.bytes[0];
      case 13 -> mix.flags[index] = true;
      case 14 -> mix.chars[index] = mix.letter++;
      case 15 -> mix.ints[index] = 1;
      case 16 -> mix.longs[index] = 1;
      case 17 -> mix.objects[index] = mix.text;
      case 18 -> result = mix.bytes[index];
      case 19 -> result = mix.chars[index];
      case 20 -> result = mix.shorts[index];
      case 21 -> result = mix.ints[index];
      case 22 -> result = mix.longs[index];
      case 23 -> result = mix.objects[index] == null ? 0 : 1;
      case 24 -> result = (index == 0 ? mix.ints : null).length;
      case 25 -> result = mix.flag ? kind / index : 0;
      case 26 -> result = new byte[index == 0 ? 40_000 : -1].length;
      case 27 -> result = ((String) SAMPLES[1 + index]).length();
      case 28 -> result = (int) CELL.getVolatile(mix.ints, 0);
      default -> result = remainders(kind, index);
    }
    return result;
  }

  private static long remainders(int kind, int index) {
    long sum = 0;
    for (int operation = 0; operation < 3; operation++) {
      try {
        sum +=
            operation == 0
                ? kind % index
                : operation == 1 ? (long) kind / index : (long) kind % index;
      } catch (ArithmeticException expected) {
        sum++;
      }
    }
    return sum;
  }
}
