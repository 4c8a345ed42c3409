package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.code.Handler;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.SwitchTable;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a method that are worth compiling, in reverse postorder, and their loops. It
 * works on a copy of the code, which other threads may be quickening.
 */
final class ControlFlow {
  /** The ways that a branch can go. */
  static final int NOT_TAKEN = 0;

  static final int TAKEN = 1;

  final long[] words;
  final List<Integer> order = new ArrayList<>();

  private final RegisterCode code;
  private final boolean speculates;
  private final int start;
  private final BitSet visited = new BitSet();
  private final BitSet open = new BitSet();
  private final BitSet untried = new BitSet();
  private final BitSet throwing = new BitSet();
  private final BitSet neverTaken = new BitSet();
  private final BitSet alwaysTaken = new BitSet();
  private final @Nullable BitSet region;

  /** The edges that would close a loop with a second entrance, as (from, to). */
  private final Set<List<Integer>> cut = new HashSet<>(0);

  private final Map<Integer, List<Integer>> backEdges = new HashMap<>();
  private final List<List<Integer>> predecessors;

  /** {@code onlyWay} tells of a branch that has always gone one way. */
  ControlFlow(
      RegisterCode code,
      int start,
      boolean speculates,
      int regionSize,
      IntFunction<OptionalInt> onlyWay) {
    this.code = code;
    this.start = start;
    this.speculates = speculates;
    words = new long[code.words.length];
    predecessors = new ArrayList<>(words.length);
    for (int pc = 0; pc < words.length; pc++) {
      words[pc] = code.word(pc);
      predecessors.add(new ArrayList<>(1));
    }
    findOneWayBranches(onlyWay);
    region =
        regionSize < words.length ? Region.choose(code, start, regionSize, this::successors) : null;
    visit(start);
    Collections.reverse(order);
    if (!backEdges.isEmpty()) {
      cutLoopsWithTwoEntrances();
    }
  }

  /** A count ends sooner or later, so its loop keeps the ways out. */
  private void findOneWayBranches(IntFunction<OptionalInt> onlyWay) {
    for (int pc = 0, last = 0; pc < words.length; last = pc, pc += Operands.length(words[pc])) {
      int op = Word.op(words[pc]);
      if (op >= Op.IF_EQ && op <= Op.IF_LE_K) {
        OptionalInt way = onlyWay.apply(pc);
        neverTaken.set(pc, way.orElse(TAKEN) == NOT_TAKEN);
        alwaysTaken.set(pc, way.orElse(NOT_TAKEN) == TAKEN);
      } else if (op == Op.LOOP && isCount(words[last])) {
        for (int at = Word.immediate(words[pc]); at < pc; at++) {
          neverTaken.set(at, neverTaken.get(at) && Word.immediate(words[at]) <= pc);
        }
      }
    }
  }

  private static boolean isCount(long word) {
    return Word.op(word) == Op.IADD_K && Word.a(word) == Word.b(word);
  }

  boolean isNeverTaken(int branch) {
    return neverTaken.get(branch);
  }

  boolean isAlwaysTaken(int branch) {
    return alwaysTaken.get(branch);
  }

  /** A back edge closes a proper loop only if every way from the start to it passes its target. */
  private void cutLoopsWithTwoEntrances() {
    for (int header : List.copyOf(backEdges.keySet())) {
      List<Integer> latches = requireNonNull(backEdges.get(header));
      if (header == start || !body(header, latches).get(start)) {
        continue;
      }
      for (int latch : List.copyOf(latches)) {
        if (body(header, List.of(latch)).get(start)) {
          cut.add(List.of(latch, header));
          latches.removeAll(List.of(latch));
          predecessors.get(header).removeAll(List.of(latch));
        }
      }
      if (latches.isEmpty()) {
        backEdges.remove(header);
      }
    }
  }

  /** The header, and whatever leads to the latches without passing it. */
  private BitSet body(int header, List<Integer> latches) {
    BitSet body = new BitSet();
    body.set(header);
    Deque<Integer> pending = new ArrayDeque<>(latches);
    while (!pending.isEmpty()) {
      int pc = pending.remove();
      if (!body.get(pc)) {
        body.set(pc);
        pending.addAll(predecessors.get(pc));
      }
    }
    return body;
  }

  /** Whether the interpreter takes over on this edge. */
  boolean isCut(int from, int to) {
    return !cut.isEmpty() && cut.contains(List.of(from, to));
  }

  boolean isBeyondRegion(int pc) {
    return region != null && !region.get(pc);
  }

  private void visit(int pc) {
    visited.set(pc);
    open.set(pc);
    for (int successor : isBeyondRegion(pc) ? List.<Integer>of() : successors(pc)) {
      predecessors.get(successor).add(pc);
      if (open.get(successor)) {
        backEdges.computeIfAbsent(successor, _ -> new ArrayList<>()).add(pc);
      } else if (!visited.get(successor)) {
        visit(successor);
      }
    }
    open.clear(pc);
    order.add(pc);
  }

  /** The next instruction is last, so that it comes first in the order. */
  private List<Integer> successors(int pc) {
    long word = words[pc];
    int op = Word.op(word);
    List<Integer> successors = new ArrayList<>(2);
    if (speculates && hasNeverRun(op, code.links[pc])) {
      untried.set(pc);
      return successors;
    }
    boolean mayDispatch =
        op == Op.THROW || Operands.hasArgumentList(op) || code.failures.readyCount() > 0;
    if (mayDispatch && code.failures.hasThrown(pc)) {
      throwing.set(pc);
      for (Handler handler : code.handlersAt(pc)) {
        successors.add(afterCatch(handler));
      }
    }
    if (code.links[pc] instanceof SwitchTable table) {
      for (int target : table.targets) {
        successors.add(target);
      }
    }
    if (Operands.jumps(op) && !leavesForOuterLoop(word) && !neverTaken.get(pc)) {
      successors.add(Word.immediate(word));
    }
    if (Operands.fallsThrough(op) && !alwaysTaken.get(pc)) {
      successors.add(pc + Operands.length(word));
    }
    return successors;
  }

  /** An instruction with a filled link has run, and only waits for a class to be initialised. */
  private static boolean hasNeverRun(int op, Link link) {
    return switch (op) {
      case Op.GET_FIELD, Op.PUT_FIELD, Op.LOAD_CONSTANT, Op.NEW_ARRAY -> true;
      case Op.STATICS -> ((ConstantLink) link).handle == null;
      case Op.NEW -> ((TypeLink) link).klass == null;
      case Op.INVOKE -> ((CallLink) link).method == null;
      default -> false;
    };
  }

  static int afterCatch(Handler handler) {
    return handler.target() + 1;
  }

  boolean isUntried(int pc) {
    return untried.get(pc);
  }

  /** Whether the instruction's handlers are part of the flow. */
  boolean reachesHandlers(int pc) {
    return throwing.get(pc);
  }

  /**
   * Code that is entered in a running loop ends at the back edge of any loop around that one, so
   * that loops nest as they do in the source. The outer loop gets code of its own when it is hot.
   */
  boolean leavesForOuterLoop(long word) {
    return Word.op(word) == Op.LOOP && Word.immediate(word) < start;
  }

  boolean isLoopHeader(int pc) {
    return !backEdges.isEmpty() && backEdges.containsKey(pc);
  }

  boolean isInLoop(int pc) {
    for (Map.Entry<Integer, List<Integer>> loop : backEdges.entrySet()) {
      if (body(loop.getKey(), loop.getValue()).get(pc)) {
        return true;
      }
    }
    return false;
  }

  boolean loopLocks(int header) {
    return anyInLoop(header, w -> Word.op(w) == Op.MONITOR_ENTER || Word.op(w) == Op.MONITOR_EXIT);
  }

  boolean loopCounts(int header) {
    return anyInLoop(header, ControlFlow::isCount);
  }

  private boolean anyInLoop(int header, LongPredicate instruction) {
    return body(header, requireNonNull(backEdges.get(header))).stream()
        .anyMatch(pc -> instruction.test(words[pc]));
  }

  /** The registers that the loop may change. */
  BitSet writtenInLoop(int header) {
    BitSet body = body(header, requireNonNull(backEdges.get(header)));
    BitSet written = new BitSet();
    for (int pc = body.nextSetBit(0); pc >= 0; pc = body.nextSetBit(pc + 1)) {
      if (Operands.written(code, pc) != null) {
        written.set(Word.a(words[pc]));
      }
      if (throwing.get(pc)) {
        for (Handler handler : code.handlersAt(pc)) {
          written.set(Word.a(words[handler.target()]));
        }
      }
    }
    return written;
  }
}
