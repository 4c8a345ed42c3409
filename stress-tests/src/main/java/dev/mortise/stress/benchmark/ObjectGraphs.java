package dev.mortise.stress.benchmark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Dispatch, allocation and collections. */
final class ObjectGraphs {
  private ObjectGraphs() {}

  private interface Expression {
    long value(long x);
  }

  private static Expression expression(Random random, int depth) {
    if (depth == 0) {
      long constant = random.nextInt(100);
      return random.nextBoolean() ? x -> x : _ -> constant;
    }
    Expression left = expression(random, depth - 1);
    Expression right = expression(random, depth - 1);
    return switch (random.nextInt(4)) {
      case 0 -> x -> left.value(x) + right.value(x);
      case 1 -> x -> left.value(x) * right.value(x);
      case 2 -> x -> left.value(x) ^ right.value(x + 1);
      default -> x -> Math.max(left.value(x), right.value(x));
    };
  }

  static long megamorphic() {
    Expression expression = expression(new Random(2), 7);
    long sum = 0;
    for (int x = 0; x < 1500; x++) {
      sum += expression.value(x);
    }
    return sum;
  }

  private record Node(@Nullable Node left, @Nullable Node right) {
    static Node tree(int depth) {
      return depth == 0 ? new Node(null, null) : new Node(tree(depth - 1), tree(depth - 1));
    }

    int size() {
      return 1 + (left == null ? 0 : left.size()) + (right == null ? 0 : right.size());
    }
  }

  static long allocation() {
    Node longLived = Node.tree(14);
    long nodes = 0;
    for (int i = 0; i < 100; i++) {
      nodes += Node.tree(10).size();
    }
    return nodes + longLived.size();
  }

  static long hashMap() {
    return exercise(new HashMap<>(), 60_000);
  }

  static long treeMap() {
    return exercise(new TreeMap<>(), 15_000);
  }

  private static long exercise(Map<Integer, Long> map, int steps) {
    long sum = 0;
    for (int i = 0; i < steps; i++) {
      int key = (i * 0x9E3779B1) >>> 18;
      map.merge(key, (long) i, Long::sum);
      sum += map.getOrDefault(key / 2, 0L);
      if (i % 5 == 0) {
        map.remove(key + 1);
      }
    }
    for (Map.Entry<Integer, Long> entry : map.entrySet()) {
      sum += entry.getKey() * entry.getValue();
    }
    return sum;
  }

  private record Sale(int shop, int cents) {}

  static long streams() {
    List<Sale> sales =
        IntStream.range(0, 25_000).mapToObj(i -> new Sale(i % 37, i * 7 % 1000)).toList();
    Map<Integer, Long> byShop =
        sales.stream()
            .filter(sale -> sale.cents() > 100)
            .collect(Collectors.groupingBy(Sale::shop, Collectors.summingLong(Sale::cents)));
    long distinct =
        sales.stream()
            .map(Sale::cents)
            .distinct()
            .sorted()
            .skip(10)
            .mapToLong(cents -> cents)
            .sum();
    return byShop.hashCode()
        + distinct
        + sales.stream().mapToInt(Sale::shop).map(shop -> shop * shop).sum();
  }
}
