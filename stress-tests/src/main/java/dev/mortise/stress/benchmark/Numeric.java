package dev.mortise.stress.benchmark;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Calls, loops and arithmetic. */
final class Numeric {
  private Numeric() {}

  static long recursion() {
    return (long) fibonacci(27) + queens(9, 0, 0, 0, 0);
  }

  private static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }

  private static int queens(int size, int row, int columns, int rising, int falling) {
    if (row == size) {
      return 1;
    }
    int solutions = 0;
    for (int column = 1; column < 1 << size; column <<= 1) {
      if (((columns | rising | falling) & column) == 0) {
        solutions +=
            queens(
                size, row + 1, columns | column, (rising | column) << 1, (falling | column) >> 1);
      }
    }
    return solutions;
  }

  /** A sieve, then the edit distance between two runs of its primes' last digits. */
  static long intArrays() {
    boolean[] composite = new boolean[400_000];
    int[] digits = new int[composite.length];
    int primes = 0;
    for (int i = 2; i < composite.length; i++) {
      if (!composite[i]) {
        digits[primes++] = i % 10;
        for (int multiple = 2 * i; multiple < composite.length; multiple += i) {
          composite[multiple] = true;
        }
      }
    }
    int size = 600;
    int[][] distance = new int[size][size];
    for (int i = 1; i < size; i++) {
      for (int j = 1; j < size; j++) {
        int replace = distance[i - 1][j - 1] + (digits[i] == digits[size + j] ? 0 : 1);
        distance[i][j] = Math.min(replace, 1 + Math.min(distance[i - 1][j], distance[i][j - 1]));
      }
    }
    return 1000L * primes + distance[size - 1][size - 1];
  }

  /** A matrix product, then relaxation of the result. */
  static long doubleArrays() {
    int size = 110;
    double[][] left = new double[size][size];
    double[][] product = new double[size][size];
    for (int i = 0; i < size * size; i++) {
      left[i / size][i % size] = 1.0 / (i + 1);
    }
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        double sum = 0;
        for (int k = 0; k < size; k++) {
          sum += left[i][k] * left[k][j];
        }
        product[i][j] = sum;
      }
    }
    for (int sweep = 0; sweep < 20; sweep++) {
      for (int i = 1; i < size - 1; i++) {
        double[] row = product[i];
        for (int j = 1; j < size - 1; j++) {
          row[j] = 0.25 * (product[i - 1][j] + product[i + 1][j] + row[j - 1] + row[j + 1]);
        }
      }
    }
    return Double.doubleToLongBits(product[3][3]);
  }

  private static final class Body {
    double x;
    double y;
    double speedX;
    double speedY;
  }

  static long bodies() {
    Body[] bodies = new Body[8];
    for (int i = 0; i < bodies.length; i++) {
      bodies[i] = new Body();
      bodies[i].x = 10 * StrictMath.cos(i);
      bodies[i].y = 10 * StrictMath.sin(i);
    }
    for (int step = 0; step < 4000; step++) {
      for (Body body : bodies) {
        for (Body other : bodies) {
          double dx = other.x - body.x;
          double dy = other.y - body.y;
          double squared = dx * dx + dy * dy + 0.1;
          double pull = 0.01 / (squared * Math.sqrt(squared));
          body.speedX += dx * pull;
          body.speedY += dy * pull;
        }
        body.x += 0.01 * body.speedX;
        body.y += 0.01 * body.speedY;
      }
    }
    return Double.doubleToLongBits(bodies[0].x);
  }

  static long sorting() {
    int[] numbers = new Random(1).ints(20_000).toArray();
    List<Integer> boxed = new ArrayList<>();
    for (int i = 0; i < 8000; i++) {
      boxed.add(numbers[i]);
    }
    Arrays.sort(numbers);
    boxed.sort(Comparator.reverseOrder());
    return 31L * Arrays.hashCode(numbers) + boxed.hashCode();
  }

  static long bigInteger() {
    BigInteger factorial = BigInteger.ONE;
    for (int i = 2; i <= 1500; i++) {
      factorial = factorial.multiply(BigInteger.valueOf(i));
    }
    BigInteger modulus = BigInteger.TWO.pow(1279).subtract(BigInteger.ONE);
    BigInteger power = factorial.mod(modulus).modPow(modulus.shiftRight(700), modulus);
    return power.longValue() + factorial.multiply(power).toString().hashCode();
  }
}
