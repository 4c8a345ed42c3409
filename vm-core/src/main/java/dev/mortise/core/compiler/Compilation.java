package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Liveness;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.safepoint.Mutator;
import dev.mortise.sync.locks.DeferredLocks;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt to compile a method: builds the graph, optimises it and defines the host class. */
final class Compilation {
  /** In instructions. No larger region would fit, and no smaller one would pay. */
  private static final int LARGEST_REGION = 3000;

  private static final int SMALLEST_REGION = 50;

  /** Above this many words, a method is compiled without inlining from the first attempt. */
  private static final int HUGE_WORDS = 2000;

  final Vm vm;
  final Settings settings;
  final MethodHistory history;
  final GraphBuilder builder = new GraphBuilder();
  final Constants constants;
  final ObjectOperations objects;
  final Intrinsics intrinsics;
  final Inlining inlining;
  final Surveying surveying;
  final Node support;
  final Node locks;
  final DeferredLocks deferredLocks;
  final Node deferred;

  final CompiledCode result;

  /** The most instructions of the compiled method itself that are taken. */
  final int regionSize;

  private final boolean compact;

  private Compilation(
      CompiledCode result, Settings settings, Mutator self, int inliningBudget, int regionSize) {
    this.result = result;
    this.regionSize = regionSize;
    compact = inliningBudget < settings.inliningBudget();
    this.settings = settings;
    vm = result.support.vm();
    history = result.history;
    support = new Values.HostObject(result.support);
    locks = new Values.HostObject(vm.locks());
    deferredLocks = new DeferredLocks(vm.locks());
    deferred = new Values.HostObject(deferredLocks);
    constants = new Constants(vm, self, history.code.method.holder().loaderData());
    objects = new ObjectOperations(this, result.support.semantics());
    intrinsics = new Intrinsics(this);
    inlining = new Inlining(this, inliningBudget);
    surveying = new Surveying(this);
  }

  /** Inlines less, and then compiles less, until the code fits. The thread must be blocked. */
  static CompiledEntry compile(Support support, Settings settings, Mutator self, Request request) {
    int words = request.history().code.words.length;
    int budget = words > HUGE_WORDS ? 0 : settings.inliningBudget();
    int regionSize = Math.min(words, LARGEST_REGION);
    while (true) {
      CompiledCode code =
          new CompiledCode(support, request.history(), request.start(), request.entersLoop());
      CompiledEntry entry = null;
      try {
        entry = new Compilation(code, settings, self, budget, regionSize).run();
        if (entry != null) {
          return entry;
        }
      } catch (Refusal refusal) {
        if (budget > 0) {
          budget = budget > 150 ? budget / 2 : 0;
        } else {
          double fits = (double) settings.maxBytecodeBytes() / Math.max(1, code.bytecodeBytes);
          regionSize = (int) (regionSize * (fits < 1 ? 0.95 * fits : 0.5));
          if (regionSize < SMALLEST_REGION) {
            throw refusal;
          }
        }
      } finally {
        if (entry == null) {
          support.vm().shapes().remove(code.shapeId);
        }
      }
    }
  }

  /** Whether what has never happened is left to the interpreter. */
  boolean speculates() {
    return !settings.eager() && history.maySpeculate();
  }

  /** Null if the method turns out to deserve a survey, which the next attempt takes. */
  private @Nullable CompiledEntry run() {
    Parser root = new Parser(this, history.code, result.start, null, 1);
    receiveRegisters(root);
    root.topRecordAtEntry =
        builder.call(HostCalls.TOP_RECORD, Kind.LONG, Node.Effect.PINNED, builder.self);
    Node value = root.parse();
    if (builder.isReachable()) {
      builder.end(new Ending.Return(value == null ? Constant.zero(Kind.LONG) : value));
    }
    if (builder.graph.locksInLoop && history.survey == null && speculates() && !compact) {
      history.survey = new Survey(settings.surveyTicks());
      return null;
    }
    result.takesSurvey = surveying.isTaking();
    ScalarReplacement.apply(builder.graph);
    LateStores.apply(builder.graph);
    LoopOptimizer.optimize(builder.graph, builder.self, history);
    HostClass host = new HostClass(history.code.method);
    result.bytecodeBytes =
        new CodeWriter(host, builder.graph, result, vm.model(), constants, compact).write();
    if (result.bytecodeBytes > settings.maxBytecodeBytes()) {
      throw new Refusal(result.bytecodeBytes + " bytes of host code");
    }
    return host.define(result);
  }

  private void receiveRegisters(Parser root) {
    Method method = history.code.method;
    List<String> parameters = method.signature().parameterDescriptors();
    BitSet live = history.code.liveness().before(result.start);
    for (int bit = live.nextSetBit(0); bit >= 0; bit = live.nextSetBit(bit + 1)) {
      int register = Liveness.registerOf(bit);
      Node value = builder.add(new Values.Incoming(Liveness.kindOf(bit), register));
      root.set(register, value);
      int parameter = register - Frame.FIRST_ARGUMENT - (method.isStatic() ? 0 : 1);
      if (result.entersLoop || value.kind != Kind.REFERENCE) {
        continue;
      }
      if (parameter >= 0) {
        objects.declared(value, method.holder(), parameters.get(parameter));
      } else {
        value.nonNull = true;
        builder.path().learnType(value, method.holder());
      }
    }
  }
}
