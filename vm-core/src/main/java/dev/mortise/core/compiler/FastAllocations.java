package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.QuickAllocations;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts one of the {@link QuickAllocations} in front of a native or instruction that allocates. */
record FastAllocations(Compilation compilation) {
  private static final HostMember CLONE = quick("tryClone");
  private static final HostMember CLONE_ARRAY = quick("tryCloneArray");
  private static final HostMember CLONE_INSTANCE = quick("tryCloneInstance");
  private static final HostMember NEW_ARRAY = quick("tryNewArray");
  private static final HostMember NEW_MATRIX = quick("tryNewMatrix");

  private static HostMember quick(String name) {
    return HostMember.method(QuickAllocations.class, name);
  }

  /** Null if the method has no fast path. Otherwise {@code call} builds the real call. */
  @Nullable Node ofNative(Method method, List<Node> arguments, Supplier<@Nullable Node> call) {
    if (!method.isNative() || !method.holder().loader().isBoot()) {
      return null;
    }
    if (method.name().equals("clone")) {
      return cloned(arguments.getFirst(), call);
    }
    if (!method.name().equals("newArray")
        || !method.holder().name().equals("java/lang/reflect/Array")) {
      return null;
    }
    Klass component = compilation.constants.mirrored(arguments.getFirst());
    ArrayKlass known = component == null ? null : component.arrayKlass();
    if (known == null || known.id() == 0) {
      return orElse(attempt(NEW_ARRAY, arguments.getFirst(), arguments.getLast()), null, call);
    }
    compilation.builder.guard(Comparison.GE, arguments.getLast(), Constant.of(0), ExitReason.RARE);
    return compilation.objects.newArray(known, arguments.getLast());
  }

  private Node cloned(Node original, Supplier<@Nullable Node> call) {
    Klass exact = compilation.builder.path().exactKlass(original);
    Node fast;
    if (exact instanceof ArrayKlass array) {
      fast = attempt(CLONE_ARRAY, original, Constant.of(array.id()), elementBytes(array));
    } else if (exact instanceof JavaClass type
        && type.isSubtypeOf(compilation.vm.core().cloneable)
        && !type.hasFinalizer()) {
      fast =
          attempt(
              CLONE_INSTANCE, original, Constant.of(type.id()), Constant.of(type.instanceBytes()));
    } else {
      fast = attempt(CLONE, original);
    }
    return orElse(fast, exact, call);
  }

  Node matrix(ArrayKlass type, Node rows, Node columns, Supplier<@Nullable Node> call) {
    ArrayKlass row = (ArrayKlass) type.component();
    Node fast =
        attempt(
            NEW_MATRIX,
            Constant.of(type.id()),
            Constant.of(row.id()),
            elementBytes(row),
            rows,
            columns);
    return orElse(fast, type, call);
  }

  private Node elementBytes(ArrayKlass type) {
    return Constant.of(compilation.vm.model().bytesOf(type.elementType()));
  }

  private Node attempt(HostMember member, Node... operands) {
    List<Node> inputs = new ArrayList<>();
    inputs.add(new Values.HostObject(new QuickAllocations(compilation.vm.objects())));
    inputs.add(compilation.builder.self);
    inputs.addAll(List.of(operands));
    return compilation.builder.call(
        member, Kind.REFERENCE, Node.Effect.ORDERED, inputs.toArray(new Node[0]));
  }

  private Node orElse(Node fast, @Nullable Klass exact, Supplier<@Nullable Node> call) {
    GraphBuilder builder = compilation.builder;
    Join join = new Join(builder);
    Path made = builder.branch(Comparison.NE, fast, Constant.zero(Kind.REFERENCE));
    join.add(call.get());
    builder.resume(made);
    join.add(fast);
    Node result = Objects.requireNonNull(join.finish());
    result.nonNull = true;
    result.exactKlass = exact;
    return result;
  }
}
