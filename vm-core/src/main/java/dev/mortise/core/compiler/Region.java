package dev.mortise.core.compiler;

import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.SwitchTable;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;

/**
 * Chooses the part of a large method that is compiled: the instructions that are most likely to run
 * after the start, as far as the counts of its switches tell. The interpreter does the others.
 */
final class Region {
  static final int UNLIMITED = Integer.MAX_VALUE;

  private record Reached(int pc, double likelihood) implements Comparable<Reached> {
    @Override
    public int compareTo(Reached other) {
      int order = Double.compare(other.likelihood, likelihood);
      return order != 0 ? order : Integer.compare(pc, other.pc);
    }
  }

  private Region() {}

  static BitSet choose(
      RegisterCode code, int start, int size, IntFunction<List<Integer>> successors) {
    BitSet chosen = new BitSet();
    PriorityQueue<Reached> frontier = new PriorityQueue<>();
    frontier.add(new Reached(start, 1));
    for (int left = size; left > 0 && !frontier.isEmpty(); ) {
      Reached next = frontier.remove();
      if (chosen.get(next.pc())) {
        continue;
      }
      chosen.set(next.pc());
      left--;
      if (code.links[next.pc()] instanceof SwitchTable table) {
        double all = 1;
        for (int i = 0; i < table.targets.length; i++) {
          all += code.cells.hits(next.pc(), i);
        }
        for (int i = 0; i < table.targets.length; i++) {
          double share = code.cells.hits(next.pc(), i) / all;
          frontier.add(new Reached(table.targets[i], next.likelihood() * share));
        }
      } else {
        for (int successor : successors.apply(next.pc())) {
          frontier.add(new Reached(successor, next.likelihood()));
        }
      }
    }
    return chosen;
  }
}
