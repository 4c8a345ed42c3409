package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.HostMethod;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Calls a leaf native directly, with its arguments in the host's registers. */
final class LeafCall extends HostCall {
  private final GuestObjects objects;

  /** The inputs that are Class objects, which the native takes as klasses. */
  private final BitSet mirrors;

  private LeafCall(
      HostMethod host, Effect effect, List<Node> inputs, BitSet mirrors, GuestObjects objects) {
    super(
        HostMember.of(host.method()),
        host.result() == BasicType.VOID ? null : Kind.of(host.result()),
        effect,
        inputs.toArray(new Node[0]));
    this.mirrors = mirrors;
    this.objects = objects;
  }

  static boolean suits(HostMethod host) {
    for (int i = 0; i < host.arguments().size(); i++) {
      if (!host.hostType(i).isPrimitive() && host.hostType(i) != Klass.class) {
        return false;
      }
    }
    return host.leaf() && host.isBuiltIn() && host.method().getReturnType().isPrimitive();
  }

  static Node build(Compilation compilation, Method target, HostMethod host, List<Node> arguments) {
    GraphBuilder builder = compilation.builder;
    List<Node> inputs = new ArrayList<>();
    if (!host.isStatic()) {
      inputs.add(new Values.HostObject(compilation.vm.part(host.method().getDeclaringClass())));
    }
    if (host.takesThread()) {
      inputs.add(builder.self);
    }
    BitSet mirrors = new BitSet();
    for (int i = 0; i < host.arguments().size(); i++) {
      Node argument = arguments.get(host.firstArgument() + i);
      if (host.hostType(i) == Klass.class) {
        mirrors.set(inputs.size());
        builder.nonNull(argument);
      }
      inputs.add(argument);
    }
    // Without the thread, a native cannot look at its locks.
    if (host.takesThread()) {
      builder.linkHold();
    }
    Effect effect = Intrinsics.isArithmetic(target) ? Effect.PINNED : Effect.BARRIER;
    LeafCall call = new LeafCall(host, effect, inputs, mirrors, compilation.vm.objects());
    call.state = Intrinsics.neverThrows(target) ? null : builder.exitState();
    return builder.add(call);
  }

  @Override
  void pushInputs(CodeWriter out) {
    for (int i = 0; i < inputs.length; i++) {
      if (mirrors.get(i)) {
        out.pushObject(objects, GuestObjects.class);
      }
      out.push(inputs[i]);
      if (mirrors.get(i)) {
        out.invoke(HostCalls.MIRRORED);
      }
    }
  }
}
