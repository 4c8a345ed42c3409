package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.interpreter.Tiering;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.runtime.Threads;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.CollectionEvent;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.safepoint.Mutator;
import dev.mortise.heap.safepoint.VmHalted;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides when a method or a running loop is compiled, and sees that it is. */
public final class TieredCompilation implements Tiering, AutoCloseable {
  /** The interpreter reports after at most this many calls or back edges of a method. */
  private static final int REPORT_INTERVAL = 500;

  /** This many back edges make a method as warm as one call does. */
  private static final int BACK_EDGES_PER_CALL = 10;

  final Settings settings;

  private final Vm vm;
  private final int interval;
  private final CodeCache cache;
  private final CompilerThread background;
  private final Support support;
  private final Map<RegisterCode, MethodHistory> histories = new ConcurrentHashMap<>();
  private final Set<ClassLoaderData> justUnloaded = new HashSet<>();
  private boolean logging;
  private @Nullable Consumer<String> log;

  /** Code that is being warmed up reads a poll word, and it does not matter whose. */
  private volatile @Nullable JavaThread anyThread;

  public TieredCompilation(Vm vm) {
    this.vm = vm;
    settings = Settings.of(vm.options());
    logging = settings.log();
    interval = Math.min(REPORT_INTERVAL, settings.threshold());
    cache = new CodeCache(vm, settings.cacheBytes());
    background = new CompilerThread(this, vm.safepoints());
    support = new Support(vm);
    vm.loaderGraph().onUnload(justUnloaded::add);
    vm.heap().onCollection(this::afterCollection);
  }

  /** Called before any guest code runs. */
  public static void installIn(Vm vm) {
    if (vm.options().mode() != ExecutionMode.INTERPRETED) {
      vm.part(Interpreter.class).setTiering(vm.part(TieredCompilation.class));
    }
  }

  /** Gives the listener a line for each compilation. Called before any guest code runs. */
  public void logTo(Consumer<String> listener) {
    logging = true;
    log = listener;
  }

  @Override
  public void translated(RegisterCode code) {
    grantCalls(code, settings.eager() ? 0 : interval);
    code.cells.setLoopBudget(interval);
  }

  private static void grantCalls(RegisterCode code, int calls) {
    code.grantedCalls += calls - code.cells.callBudget();
    code.cells.setCallBudget(calls);
  }

  private MethodHistory historyOf(RegisterCode code) {
    MethodHistory known = histories.get(code);
    return known != null
        ? known
        : histories.computeIfAbsent(code, _ -> new MethodHistory(this, code));
  }

  boolean isAboutToCompile(RegisterCode code) {
    MethodHistory history = histories.get(code);
    return history != null && history.call.requested;
  }

  @Override
  public void callsAreHot(JavaThread self, RegisterCode code) {
    grantCalls(code, interval);
    MethodHistory history = historyOf(code);
    history.heat += interval;
    if (history.call.entry == null && (settings.eager() || history.heat >= settings.threshold())) {
      request(self, new Request(history, 0, false));
    }
  }

  @Override
  public @Nullable Entry loopIsHot(JavaThread self, RegisterCode code, int target) {
    code.cells.setLoopBudget(interval);
    MethodHistory history = historyOf(code);
    MethodHistory.Entrance loop = history.loop(target);
    if (loop.entry == null) {
      history.heat += Math.ceilDiv(interval, BACK_EDGES_PER_CALL);
      loop.backEdges += interval;
      if (history.call.entry == null
          && history.heat >= settings.threshold()
          && MethodHistory.calls(code) > 1) {
        request(self, new Request(history, 0, false));
      }
      // If the method is called often, its next call will do.
      if (loop.backEdges >= 2L * BACK_EDGES_PER_CALL * settings.threshold()) {
        request(self, new Request(history, target, true));
      }
    }
    CompiledEntry entry = loop.entry;
    long fp = self.top - code.frameBytes;
    return entry != null && fp + entry.code.extent <= self.stackLimit() ? entry : null;
  }

  @Override
  public void raised(JavaThread self, RegisterCode code, int pc, GuestThrow thrown) {
    String className = thrown.className();
    if (className == null
        || settings.fastThrow() == 0
        || code.failures.note(pc, className) != settings.fastThrow()) {
      return;
    }
    try {
      // With no constructor run, it has no message and can be given no trace and no cause.
      long blank = vm.objects().newInstance(self, vm.bootClass(self, className));
      code.failures.makeReady(pc, className, code.method.holder().loaderData().keep(blank));
    } catch (GuestThrow heapIsFull) {
      // The check goes on failing in the interpreter.
    }
  }

  /** Returns a method to the interpreter, which shows afresh which of its cases are hot. */
  void profileAgain(CompiledCode outdated) {
    if (cache.discard(outdated)) {
      outdated.history.regions++;
      outdated.history.code.cells.forgetHits();
    }
  }

  /** The interpreter stands in meanwhile, so that the host wastes no time on the old code. */
  void surveyed(CompiledCode surveyor) {
    long heat = surveyor.history.heat;
    if (cache.discard(surveyor)) {
      surveyor.history.heat = heat;
      request(null, new Request(surveyor.history, surveyor.start, surveyor.entersLoop));
    }
  }

  /** The thread is given if it is anchored, and so could do the work itself. */
  private void request(@Nullable JavaThread self, Request request) {
    MethodHistory.Entrance entrance =
        request.history().entrance(request.start(), request.entersLoop());
    synchronized (entrance) {
      if (entrance.requested) {
        return;
      }
      entrance.requested = true;
    }
    if (anyThread == null) {
      anyThread = self;
    }
    if (self != null && (settings.eager() || settings.synchronous())) {
      compile(self, request);
    } else {
      background.submit(request);
    }
  }

  void recompile(Request request, Deoptimization cause) {
    if (logging) {
      Position at = cause.position;
      report(
          "outdated "
              + request
              + ": "
              + cause.reason
              + " in "
              + at.code().method
              + " @"
              + at.code().bci(at.pc()));
    }
    request(null, request);
  }

  /** Compiles and installs. The thread must not be blocked, and objects may move. */
  void compile(Mutator self, Request request) {
    MethodHistory history = request.history();
    if (!histories.containsKey(history.code)) {
      return;
    }
    int handles = self.handleMark();
    // Keeps the class loaded meanwhile.
    self.handle(history.code.method.holder().mirror());
    long start = System.nanoTime();
    CompiledEntry entry = null;
    self.enterBlocked();
    try {
      entry = Compilation.compile(support, settings, self, request);
      if (self instanceof CompilerThread) {
        entry.warmUp(requireNonNull(anyThread));
      }
    } catch (VmHalted halted) {
      throw halted;
    } catch (Refusal refusal) {
      if (logging) {
        report("refused " + request + ": " + refusal.getMessage());
      }
    } catch (RuntimeException | LinkageError | StackOverflowError fault) {
      failed(request, fault);
    }
    self.leaveBlocked();
    self.releaseHandles(handles);
    if (entry != null) {
      cache.install(entry);
      if (logging) {
        report(
            "compiled "
                + request
                + ": "
                + entry.code.nodes
                + " nodes, "
                + entry.code.bytecodeBytes
                + " bytes, "
                + (System.nanoTime() - start) / 1000
                + " us"
                + (entry.code.isPartial ? ", in part" : "")
                + (entry.code.takesSurvey ? ", for a survey" : ""));
      }
    }
  }

  private void failed(Request request, Throwable fault) {
    if (settings.strict() || logging) {
      report("cannot compile " + request);
      fault.printStackTrace(errors());
    }
    if (settings.strict()) {
      throw vm.threads().halt(Threads.INTERNAL_FAULT);
    }
  }

  private void report(String line) {
    if (log != null) {
      log.accept(line);
    } else {
      errors().println("mortise: " + line);
    }
  }

  private PrintStream errors() {
    return new PrintStream(vm.options().streams().err(), true, StandardCharsets.UTF_8);
  }

  private void afterCollection(CollectionEvent collection) {
    if (!justUnloaded.isEmpty()) {
      histories.keySet().removeIf(code -> justUnloaded.contains(code.method.holder().loaderData()));
      cache.unload(justUnloaded);
      justUnloaded.clear();
    }
    cache.sweep(collection.full());
  }

  @Override
  public void close() {
    background.close();
  }
}
