package dev.mortise.core.explore;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps of one run, for a person to read. When it is off, nothing is even described. */
final class Trace {
  /** Of a long turn, this many steps are kept from its start, and as many from its end. */
  private static final int KEPT_AT_EACH_END = 6;

  private static final int MOST_LINES = 300;

  private static final Set<String> LIFE_CYCLE = Set.of("start", "join", "alive");

  private record Line(long number, String thread, String place, String what) {}

  private final Vm vm;
  private final boolean on;
  private final Deque<Line> lines = new ArrayDeque<>();
  private final Deque<Line> endOfTurn = new ArrayDeque<>();
  private final List<Handle> named = new ArrayList<>();
  private @Nullable Strand last;
  private int linesInTurn;
  private long count;

  Trace(Vm vm, boolean on) {
    this.vm = vm;
    this.on = on;
  }

  boolean isOn() {
    return on;
  }

  void add(Strand strand, Supplier<String> what) {
    if (!on) {
      return;
    }
    if (!strand.equals(last)) {
      closeTurn();
      last = strand;
    }
    Line line = new Line(++count, strand.name, placeOf(strand), what.get());
    (++linesInTurn <= KEPT_AT_EACH_END ? lines : endOfTurn).add(line);
    if (endOfTurn.size() > KEPT_AT_EACH_END) {
      endOfTurn.removeFirst();
    }
  }

  /** Leaves out what only starts, joins or ends a thread, since that has lines of its own. */
  void addDetail(Strand strand, Supplier<String> what) {
    if (on
        && Activation.of(strand.thread, 1).stream()
            .anyMatch(frame -> !isThreadLifeCycle(frame.method()))) {
      add(strand, what);
    }
  }

  private boolean isThreadLifeCycle(Method method) {
    return method.holder().equals(vm.core().thread) && LIFE_CYCLE.contains(method.name());
  }

  private void closeTurn() {
    lines.addAll(endOfTurn);
    endOfTurn.clear();
    linesInTurn = 0;
    while (lines.size() > MOST_LINES) {
      lines.removeFirst();
    }
  }

  /** The newest line of the program's own code, or else the newest of the class library's. */
  String placeOf(Strand strand) {
    List<Activation> stack = Activation.of(strand.thread, Integer.MAX_VALUE);
    stack.removeIf(frame -> frame.method().isHidden() || frame.method().isNative());
    return stack.stream()
        .filter(frame -> Scope.isProgram(frame.method().holder()))
        .findFirst()
        .or(() -> stack.stream().findFirst())
        .map(
            frame ->
                Objects.requireNonNullElse(
                        frame.method().holder().file().attributes().text("SourceFile"),
                        shortName(frame.method().holder().name()))
                    + ":"
                    + frame.method().line(frame.bci()))
        .orElse("");
  }

  /** Objects are numbered in the order in which they first appear. */
  String nameOf(@Oop long object) {
    Klass klass = vm.klasses().of(object);
    if (klass.equals(vm.core().classClass)) {
      return shortName(vm.objects().mirrored(object).name()) + ".class";
    }
    if (klass.isSubtypeOf(vm.core().thread)) {
      return "thread " + vm.strings().toHost(vm.objects().get(object, "name"));
    }
    int index = 0;
    while (index < named.size() && named.get(index).oop() != object) {
      index++;
    }
    if (index == named.size()) {
      named.add(vm.heap().globalHandle(object));
    }
    return shortName(klass.name()) + "#" + (index + 1);
  }

  static String shortName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1);
  }

  /** Ends the trace. Steps that were left out show as a gap in the numbers. */
  List<String> lines() {
    closeTurn();
    named.forEach(vm.heap()::release);
    named.clear();
    int threadWidth = lines.stream().mapToInt(line -> line.thread.length()).max().orElse(0);
    int placeWidth = lines.stream().mapToInt(line -> line.place.length()).max().orElse(0);
    String format = "%5d  %-" + (threadWidth + 2) + "s%-" + (placeWidth + 2) + "s%s";
    List<String> text = new ArrayList<>();
    long expected = 1;
    for (Line line : lines) {
      if (line.number != expected) {
        text.add("  ...");
      }
      text.add(String.format(Locale.ROOT, format, line.number, line.thread, line.place, line.what));
      expected = line.number + 1;
    }
    return text;
  }
}
