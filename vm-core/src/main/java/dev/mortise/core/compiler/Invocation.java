package dev.mortise.core.compiler;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.interpreter.InterpretedEntry;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.NativeEntry;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Builds one call: finds its target if it can, and then inlines it or calls it. */
final class Invocation {
  private final Compilation compilation;
  private final GraphBuilder builder;
  private final Parser frame;
  private final CallLink link;
  private final @Nullable Kind result;

  Invocation(Compilation compilation, Parser frame, CallLink link) {
    this.compilation = compilation;
    this.frame = frame;
    this.link = link;
    builder = compilation.builder;
    result = frame.code.kind(frame.pc());
  }

  @Nullable Node build(int op, List<Node> arguments) {
    if (op != Op.INVOKE_STATIC && link.opcode != Opcodes.INVOKEDYNAMIC) {
      builder.nonNull(arguments.getFirst());
    }
    Handle appendix = link.appendix;
    if (appendix != null) {
      arguments.add(compilation.constants.of(appendix));
    }
    return op == Op.INVOKE_VIRTUAL ? virtual(arguments) : direct(link.method, arguments);
  }

  private @Nullable Node virtual(List<Node> arguments) {
    Klass exact = builder.path().exactKlass(arguments.getFirst());
    Method known = exact == null ? null : Dispatch.selectOrNull(link::select, exact);
    if (known != null) {
      return direct(known, arguments);
    }
    if (link.second != null || link.megamorphic) {
      Method surveyed = surveyedTarget(arguments.getFirst());
      if (surveyed != null) {
        return direct(surveyed, arguments);
      }
    }
    List<CallLink.Receiver> seen = new ArrayList<>();
    boolean complete = !link.megamorphic;
    for (CallLink.Receiver receiver : Arrays.asList(link.first, link.second)) {
      if (receiver != null && compilation.constants.outlivesCode(receiver.klass())) {
        seen.add(receiver);
      } else {
        complete &= receiver == null;
      }
    }
    if (exact != null || seen.isEmpty()) {
      return dispatched(arguments);
    }
    return complete ? byReceiver(seen, arguments) : byLikelyTarget(seen, arguments);
  }

  /** Guards the receiver's class if a survey has met only one. */
  private @Nullable Method surveyedTarget(Node receiver) {
    if (compilation.surveying.isTaking()) {
      compilation.surveying.note(compilation.objects.klassId(receiver));
    }
    Probe finding = frame.finding();
    int id = finding == null ? 0 : finding.only().orElse(0);
    Klass only = id == 0 ? null : compilation.vm.klasses().get(id);
    if (only == null
        || !compilation.constants.outlivesCode(only)
        || !only.isSubtypeOf(link.method.holder())) {
      return null;
    }
    Method target = Dispatch.selectOrNull(link::select, only);
    if (target != null) {
      Node klassId = compilation.objects.klassId(receiver);
      builder.expect(Comparison.EQ, klassId, Constant.of(id), finding);
      builder.path().learn(receiver, Path.Topic.EXACT_KLASS, only);
    }
    return target;
  }

  private @Nullable Node byReceiver(List<CallLink.Receiver> seen, List<Node> arguments) {
    Node receiver = arguments.getFirst();
    Node klassId = compilation.objects.klassId(receiver);
    Join join = new Join(builder);
    for (CallLink.Receiver expected : seen) {
      Node id = Constant.of(expected.klassId());
      Path others = null;
      if (compilation.speculates() && expected.klassId() == seen.getLast().klassId()) {
        builder.guard(Comparison.EQ, klassId, id, ExitReason.SPECULATION);
      } else {
        others = builder.branch(Comparison.NE, klassId, id);
      }
      builder.path().learn(receiver, Path.Topic.EXACT_KLASS, expected.klass());
      join.add(direct(expected.target(), arguments));
      builder.resume(others);
    }
    if (builder.isReachable()) {
      join.add(dispatched(arguments));
    }
    return join.finish();
  }

  /** Many classes often inherit one small method. */
  private @Nullable Node byLikelyTarget(List<CallLink.Receiver> seen, List<Node> arguments) {
    Method likely = seen.getFirst().target();
    if (!usesVtable()
        || !likely.equals(seen.getLast().target())
        || !compilation.inlining.isSmall(likely)) {
      return dispatched(arguments);
    }
    Node selects =
        builder.call(
            HostCalls.SELECTS,
            Kind.INT,
            Node.Effect.PURE,
            new Values.HostObject(new Dispatch.Expected(vtableSlot(), likely)),
            compilation.objects.klassId(arguments.getFirst()));
    Join join = new Join(builder);
    Path others = builder.branch(Comparison.EQ, selects, Constant.of(0));
    join.add(direct(likely, arguments));
    builder.resume(others);
    join.add(dispatched(arguments));
    return join.finish();
  }

  private boolean usesVtable() {
    return link.requiredInterface == null && !link.method.holder().isInterface();
  }

  private Dispatch.Virtual vtableSlot() {
    return new Dispatch.Virtual(compilation.vm.klasses(), link.method.tableIndex());
  }

  private @Nullable Node dispatched(List<Node> arguments) {
    Node klassId = compilation.objects.klassId(arguments.getFirst());
    Call.Target target =
        usesVtable()
            ? new Call.Target(
                HostCalls.VIRTUAL_ENTRY, List.of(new Values.HostObject(vtableSlot()), klassId))
            : new Call.Target(
                HostCalls.CACHED_ENTRY,
                List.of(new Values.HostObject(new Dispatch.Cached(compilation.vm, link)), klassId));
    return callOut(builder, frame, target, result, arguments);
  }

  private @Nullable Node direct(Method target, List<Node> arguments) {
    Intrinsics.Outcome intrinsic = compilation.intrinsics.build(frame, target, arguments);
    if (intrinsic != null) {
      return intrinsic.value();
    }
    if (Intrinsics.isIdentityHash(target)) {
      return identityHash(target, arguments);
    }
    Node allocated =
        new FastAllocations(compilation)
            .ofNative(target, arguments, () -> callMethod(target, arguments));
    if (allocated != null) {
      return allocated;
    }
    Entry entry = target.isBound() ? target.boundEntry() : null;
    if (entry instanceof HandleLinkers.Linker linker) {
      Method linked = seeThrough(linker, arguments);
      if (linked != null) {
        int count = linked.argumentCount();
        return direct(linked, arguments.subList(0, count));
      }
      if (target.name().equals("invokeBasic")) {
        // Called from here and not from the linker, the host sees which targets this site has.
        List<Node> operands =
            List.of(
                new Values.HostObject(new Dispatch.Linked(compilation.vm)),
                builder.nonNull(arguments.getFirst()));
        return callOut(
            builder, frame, new Call.Target(HostCalls.LINKED_ENTRY, operands), result, arguments);
      }
    } else if (entry instanceof NativeEntry stub && LeafCall.suits(stub.host())) {
      Node call = LeafCall.build(compilation, target, stub.host(), arguments);
      return result == null ? null : declaredResult(target, call);
    } else if (entry instanceof InterpretedEntry interpreted) {
      double frequency = compilation.inlining.frequency(frame);
      if (compilation.inlining.accepts(frame, interpreted.code(), frequency)) {
        return inline(interpreted.code(), arguments, frequency);
      }
    }
    return callMethod(target, arguments);
  }

  /** The native runs only to give an object its hash. */
  private @Nullable Node identityHash(Method target, List<Node> arguments) {
    Node object = arguments.getFirst();
    Join join = new Join(builder);
    Path isNull = builder.branch(Comparison.EQ, object, Constant.zero(Kind.REFERENCE));
    if (builder.isReachable()) {
      Node hash =
          builder.call(HostCalls.TRY_HASH, Kind.INT, Node.Effect.PINNED, compilation.locks, object);
      Path known = builder.branch(Comparison.NE, hash, Constant.of(0));
      join.add(callMethod(target, arguments));
      builder.resume(known);
      join.add(hash);
    }
    builder.resume(isNull);
    join.add(Constant.of(0));
    return join.finish();
  }

  private @Nullable Node callMethod(Method target, List<Node> arguments) {
    Call.Target call =
        new Call.Target(
            HostCalls.METHOD_ENTRY,
            List.of(new Values.HostObject(target)),
            hasLastingEntry(target) ? HostCalls.INVOKE : HostCalls.INVOKE_ANY);
    Node value = callOut(builder, frame, call, result, arguments);
    return value == null ? null : declaredResult(target, value);
  }

  /** The host throws the caller's machine code away when a site meets a new class of entry. */
  private boolean hasLastingEntry(Method target) {
    return target.isBound()
        && (!(target.entry instanceof InterpretedEntry interpreted)
            || compilation.history.tiers.isAboutToCompile(interpreted.code()));
  }

  private Node declaredResult(Method target, Node value) {
    return value.kind == Kind.REFERENCE
        ? compilation.objects.declared(
            value, target.holder(), target.signature().resultDescriptor())
        : value;
  }

  private @Nullable Method seeThrough(HandleLinkers.Linker linker, List<Node> arguments) {
    if (!(arguments.get(linker.selector()) instanceof Constant selector) || !selector.nonNull) {
      return null;
    }
    Method target = compilation.constants.target(linker, selector);
    if (target == null || !fits(target, arguments)) {
      return null;
    }
    if (!target.isStatic()) {
      builder.nonNull(arguments.getFirst());
    }
    if (!linker.dispatches() || target.isStaticallyBound()) {
      return target;
    }
    Klass exact = builder.path().exactKlass(arguments.getFirst());
    return exact == null ? null : Dispatch.selectOrNull(target::selectFor, exact);
  }

  /** Lambda forms are not verified, and may pass or ignore values as only raw frames allow. */
  private boolean fits(Method target, List<Node> arguments) {
    List<BasicType> parameters = target.signature().parameters();
    int first = target.isStatic() ? 0 : 1;
    if (first + parameters.size() > arguments.size()) {
      return false;
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (arguments.get(first + i).kind != Kind.of(parameters.get(i))) {
        return false;
      }
    }
    BasicType returned = target.signature().result();
    return result == (returned == BasicType.VOID ? null : Kind.of(returned));
  }

  private @Nullable Node inline(RegisterCode code, List<Node> arguments, double frequency) {
    Parser callee = new Parser(compilation, code, 0, frame, frequency);
    for (int i = 0; i < arguments.size(); i++) {
      callee.set(Frame.FIRST_ARGUMENT + i, arguments.get(i));
    }
    return callee.parse();
  }

  /** Builds a real call, with a way to the compiled handlers if it is known to throw. */
  static @Nullable Node callOut(
      GraphBuilder builder,
      Parser frame,
      Call.Target target,
      @Nullable Kind result,
      List<Node> arguments) {
    Call call = builder.addSafepoint(new Call(target, result, arguments));
    if (call.state != null && frame.expectsExceptions()) {
      call.state = null;
      call.catches = true;
      Node exception =
          builder.call(HostCalls.PENDING, Kind.REFERENCE, Node.Effect.PINNED, builder.self);
      Node none = Constant.zero(Kind.REFERENCE);
      Path returned = builder.branch(Comparison.EQ, exception, none);
      builder.call(HostCalls.SET_PENDING, null, Node.Effect.ORDERED, builder.self, none);
      frame.dispatch(exception);
      builder.resume(returned);
    }
    return result == null ? null : call;
  }
}
