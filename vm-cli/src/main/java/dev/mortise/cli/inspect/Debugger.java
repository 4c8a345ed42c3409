package dev.mortise.cli.inspect;

import dev.mortise.cli.dump.ThreadDump;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Tool;
import dev.mortise.core.code.Probes;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.LockGraph;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.JvmtiThreadState;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Stops the world at a breakpoint or a deadlock, and holds it for as long as the user has
 * questions.
 */
@SuppressWarnings("NullAway.Init")
final class Debugger implements Tool, Probes {
  private static final long DEADLOCK_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final List<Breakpoint> breakpoints;
  private final Set<Breakpoint> reached = ConcurrentHashMap.newKeySet();
  private final Prompt prompt = new Prompt();
  private Vm vm;

  /** From the program's start until the commands run out. */
  private volatile boolean stopping;

  private volatile boolean atFault;
  private volatile boolean quit;

  Debugger(List<Breakpoint> breakpoints) {
    this.breakpoints = breakpoints;
  }

  /** Whether a command was mistaken, or a breakpoint was never reached. */
  boolean isAtFault() {
    return atFault;
  }

  @Override
  public void attach(Vm vm) {
    this.vm = vm;
  }

  @Override
  public void start() {
    stopping = true;
    vm.threads().startInternal("Deadlock watcher", this::watchForDeadlock);
  }

  @Override
  public void finish() {
    for (Breakpoint breakpoint : breakpoints) {
      if (!quit && !reached.contains(breakpoint)) {
        System.err.println("mortise: the program never reached " + breakpoint.text());
        atFault = true;
      }
    }
  }

  @Override
  public BitSet breakpoints(Method method) {
    BitSet places = new BitSet();
    breakpoints.stream()
        .mapToInt(breakpoint -> breakpoint.bciIn(method))
        .filter(bci -> bci >= 0)
        .forEach(places::set);
    return places;
  }

  @Override
  public boolean keepsVariables(Method method) {
    return !method.holder().isPrivileged();
  }

  @Override
  public void breakpointReached(JavaThread self) {
    if (!stopping && reached.size() == breakpoints.size()) {
      return;
    }
    Activation here = Activation.of(self, 1).getFirst();
    breakpoints.stream()
        .filter(each -> each.bciIn(here.method()) == here.bci())
        .forEach(reached::add);
    if (stopping) {
      vm.safepoints().stopTheWorld(self, () -> stopAt(self, here));
    }
  }

  private void stopAt(JavaThread self, Activation here) {
    if (stopping) { // another thread may have had its turn meanwhile
      System.out.println(
          Names.printable("Stopped \"" + new Names(vm).ofThread(self) + "\" at " + here));
      converse(new Stop(vm, self, self));
    }
  }

  /** Ends with the VM, whose halt unwinds it. */
  private void watchForDeadlock(JavaThread self) {
    while (!vm.safepoints().isHalted()) {
      self.sleepEvent().await(self, DEADLOCK_CHECK_NANOS);
      vm.safepoints().stopTheWorld(self, () -> stopIfDeadlocked(self));
    }
  }

  private void stopIfDeadlocked(JavaThread self) {
    LockGraph graph = new LockGraph(vm);
    for (List<JavaThread> cycle : graph.cycles(true)) {
      // A timed attempt, such as tryLock's, will give up by itself.
      if (cycle.stream()
          .noneMatch(
              thread -> graph.stateOf(thread) == JvmtiThreadState.of(ThreadStatus.TIMED_PARKED))) {
        System.out.print(new ThreadDump(vm).deadlocks());
        converse(new Stop(vm, self, cycle.getFirst()));
        quit = true;
        throw vm.threads().halt(LaunchException.FAILURE);
      }
    }
  }

  private void converse(Stop stop) {
    while (stopping) {
      Optional<String> line = prompt.read(stop);
      stopping = line.isPresent();
      if (stopping && obey(stop, line.orElseThrow().strip())) {
        return;
      }
    }
  }

  /** Returns true if the program is to go on. */
  private boolean obey(Stop stop, String line) {
    if (line.isEmpty() || line.startsWith("#")) {
      return false;
    }
    String[] words = line.split("\\s+", 2);
    String argument = words.length > 1 ? words[1] : "";
    try {
      Question question =
          Question.named(words[0])
              .orElseThrow(() -> new Mistake("unknown command '" + words[0] + "'; try help"));
      question.check(argument);
      System.out.print(stop.answer(question, argument));
      if (question == Question.QUIT) {
        quit = true;
        throw vm.threads().halt(0);
      }
      return question == Question.CONTINUE;
    } catch (Mistake mistake) {
      System.err.println("mortise: " + Names.printable(String.valueOf(mistake.getMessage())));
      atFault |= Prompt.isScripted();
      return false;
    }
  }
}
