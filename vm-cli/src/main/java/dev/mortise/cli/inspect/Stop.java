package dev.mortise.cli.inspect;

import dev.mortise.cli.dump.ThreadDump;
import dev.mortise.cli.inspect.view.ConstantsView;
import dev.mortise.cli.inspect.view.DispatchView;
import dev.mortise.cli.inspect.view.FrameView;
import dev.mortise.cli.inspect.view.HeapView;
import dev.mortise.cli.inspect.view.KlassView;
import dev.mortise.cli.inspect.view.LayoutView;
import dev.mortise.cli.inspect.view.MarkView;
import dev.mortise.cli.tool.ClassFilter;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Table;
import dev.mortise.core.code.FrameSlots;
import dev.mortise.core.code.Kind;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.runtime.StackFrame;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.MarkFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the commands of the prompt show, while the world stays stopped. */
final class Stop {
  private static final int HISTOGRAM_ROWS = 20;

  private final Vm vm;
  private final JavaThread self;
  private final Lookup lookup;
  private final Names names;
  private JavaThread thread;
  private int depth;

  /** {@code self} has stopped the world, and {@code thread} is the one to look at first. */
  Stop(Vm vm, JavaThread self, JavaThread thread) {
    this.vm = vm;
    this.self = self;
    this.thread = thread;
    lookup = new Lookup(vm);
    names = new Names(vm);
  }

  /** Throws {@link Mistake} if the argument names nothing. */
  String answer(Question question, String argument) {
    return switch (question) {
      case THREADS -> threads();
      case THREAD -> selectThread(argument);
      case FRAMES -> frames();
      case FRAME -> selectFrame(argument);
      case OBJECT -> new LayoutView(vm).ofObject(lookup.object(argument, frame()));
      case MARK ->
          new MarkView(vm)
              .bits(
                  argument.matches("0x[^.\\[]*")
                      ? givenMark(argument)
                      : vm.model().mark(lookup.object(argument, frame())));
      case CLASS -> new KlassView(vm).of(lookup.klass(argument));
      case LAYOUT -> new LayoutView(vm).ofClass(lookup.klass(argument));
      case VTABLE -> DispatchView.of(lookup.klass(argument));
      case CONSTANTS -> new ConstantsView(vm).of(lookup.klass(argument));
      case METHODS -> new KlassView(vm).counters(lookup.klass(argument));
      case MONITORS -> new ThreadDump(vm).monitors();
      case DUMP -> new ThreadDump(vm).all();
      case HEAP -> new HeapView(vm).spaces();
      case HISTOGRAM ->
          argument.isEmpty()
              ? new HeapView(vm).histogram(ClassFilter.of(List.of()), HISTOGRAM_ROWS)
              : new HeapView(vm).histogram(ClassFilter.of(List.of(argument)), Integer.MAX_VALUE);
      case GC -> collect();
      case HELP -> Question.help();
      case CONTINUE, QUIT -> "";
    };
  }

  private long givenMark(String hexadecimal) {
    long mark = Lookup.hexadecimal(hexadecimal);
    MarkFormat format = vm.model().layout().markFormat();
    if ((mark & ~format.mask()) != 0) {
      throw new Mistake(hexadecimal + " does not fit a mark word of " + format.bits() + " bits");
    }
    return mark;
  }

  /** What could stand after the command. */
  Stream<String> arguments(Question question, String begun) {
    if ((question == Question.OBJECT || question == Question.MARK) && begun.indexOf('.') > 0) {
      return lookup.continuations(begun, frame());
    }
    return switch (question) {
      case THREAD -> new ThreadDump(vm).threads().stream().map(names::ofThread);
      case OBJECT, MARK ->
          frame().stream()
              .flatMap(view -> view.slots().stream())
              .filter(slot -> slot.kind() == Kind.REFERENCE)
              .map(FrameSlots.Slot::name);
      case CLASS, LAYOUT, VTABLE, CONSTANTS, METHODS, HISTOGRAM ->
          lookup.loadedClasses().map(Klass::externalName);
      default -> Stream.empty();
    };
  }

  private String threads() {
    ThreadDump dump = new ThreadDump(vm);
    Table table = new Table("lrlll");
    table.add("", "index", "name", "state", "at");
    for (JavaThread each : dump.threads()) {
      table.add(
          each.equals(thread) ? "*" : "",
          "" + each.index(),
          names.ofThread(each),
          dump.state(each),
          Activation.of(each, 1).stream().map(Activation::toString).findFirst().orElse(""));
    }
    return table.toString();
  }

  private String selectThread(String name) {
    thread =
        vm.threads().all().stream()
            .filter(each -> names.ofThread(each).equals(name) || name.equals("" + each.index()))
            .findFirst()
            .orElseThrow(() -> new Mistake("no thread has the name or index " + name));
    depth = 0;
    return frames();
  }

  private String frames() {
    Table table = new Table("lrl");
    List<StackFrame> frames = StackFrame.of(thread);
    for (int i = 0; i < frames.size(); i++) {
      int locks = frames.get(i).lockRecords().size();
      table.add(
          i == depth ? "*" : "",
          "" + i,
          new FrameView(vm, frames.get(i)).heading()
              + (locks == 0 ? "" : ", lock records: " + locks));
    }
    return table.toString();
  }

  private String selectFrame(String number) {
    if (!number.isEmpty()) {
      if (!number.matches("\\d{1,9}") || Integer.parseInt(number) >= StackFrame.of(thread).size()) {
        throw new Mistake("this thread has no frame " + number);
      }
      depth = Integer.parseInt(number);
    }
    return frame().orElseThrow(() -> new Mistake("this thread has no frames")).contents();
  }

  private Optional<FrameView> frame() {
    return StackFrame.of(thread).stream()
        .skip(depth)
        .findFirst()
        .map(frame -> new FrameView(vm, frame));
  }

  private String collect() {
    vm.heap().collectYoung(self);
    return new HeapView(vm).spaces();
  }
}
