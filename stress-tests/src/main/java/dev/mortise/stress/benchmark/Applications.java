package dev.mortise.stress.benchmark;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;

/** Small programs that mix several kinds of work. */
final class Applications {
  private Applications() {}

  /** Reads nested lists and maps of words and numbers. */
  private static final class Reader {
    private final String text;
    private int at;

    Reader(String text) {
      this.text = text;
    }

    Object value() {
      return switch (text.charAt(at++)) {
        case '[' -> list();
        case '{' -> map();
        case '"' -> word();
        default -> number();
      };
    }

    private List<Object> list() {
      List<Object> list = new ArrayList<>();
      do {
        list.add(value());
      } while (text.charAt(at++) == ',');
      return list;
    }

    private Map<Object, Object> map() {
      Map<Object, Object> map = new LinkedHashMap<>();
      do {
        Object key = value();
        at++;
        map.put(key, value());
      } while (text.charAt(at++) == ',');
      return map;
    }

    private String word() {
      StringBuilder word = new StringBuilder();
      for (char letter = text.charAt(at++); letter != '"'; letter = text.charAt(at++)) {
        word.append(letter);
      }
      return word.toString();
    }

    private Long number() {
      int start = at - 1;
      while (Character.isDigit(text.charAt(at))) {
        at++;
      }
      return Long.valueOf(text.substring(start, at));
    }
  }

  static long parsing() {
    String item = "{\"name\":\"mortise and tenon\",\"sizes\":[12,345,6789],\"wood\":{\"oak\":7}}";
    return new Reader("[" + (item + ",").repeat(2000) + "0]").value().hashCode();
  }

  private record Step(int place, int distance) implements Comparable<Step> {
    @Override
    public int compareTo(Step other) {
      return Integer.compare(distance, other.distance);
    }
  }

  /** Shortest paths in a random graph, by weight and by hops. */
  static long graphs() {
    int places = 4000;
    Random random = new Random(3);
    List<List<Step>> roads = new ArrayList<>();
    for (int place = 0; place < places; place++) {
      roads.add(new ArrayList<>());
      for (int i = 0; i < 5; i++) {
        roads.getLast().add(new Step(random.nextInt(places), 1 + random.nextInt(99)));
      }
    }
    int[] best = new int[places];
    Arrays.fill(best, -1);
    PriorityQueue<Step> nearest = new PriorityQueue<>(List.of(new Step(0, 0)));
    while (!nearest.isEmpty()) {
      Step step = nearest.remove();
      if (best[step.place()] < 0) {
        best[step.place()] = step.distance();
        for (Step road : roads.get(step.place())) {
          nearest.add(new Step(road.place(), step.distance() + road.distance()));
        }
      }
    }
    int[] hops = new int[places];
    Deque<Integer> pending = new ArrayDeque<>(List.of(0));
    while (!pending.isEmpty()) {
      int place = pending.remove();
      for (Step road : roads.get(place)) {
        if (hops[road.place()] == 0) {
          hops[road.place()] = hops[place] + 1;
          pending.add(road.place());
        }
      }
    }
    return 31L * Arrays.hashCode(best) + Arrays.hashCode(hops);
  }

  static long formatting() {
    long sum = 0;
    for (int i = 0; i < 1500; i++) {
      String row = String.format(Locale.ROOT, "%5d;%s;%.2f;%x", i, "item" + i, i / 7.0, i);
      String[] cells = row.split(";", -1);
      sum += String.join("|", cells).strip().length() + (long) Double.parseDouble(cells[2]);
    }
    return sum;
  }

  static long buffers() {
    ByteBuffer buffer = ByteBuffer.allocate(1 << 14);
    long sum = 0;
    for (int round = 0; round < 40; round++) {
      buffer.clear();
      for (int i = 0; buffer.remaining() >= 16; i++) {
        buffer.putInt(i).putLong(sum + i).putShort((short) round).put((byte) i).put((byte) 1);
      }
      buffer.flip();
      while (buffer.hasRemaining()) {
        sum += buffer.getLong() ^ buffer.getInt() ^ buffer.getChar() ^ buffer.getShort();
      }
    }
    return sum;
  }
}
