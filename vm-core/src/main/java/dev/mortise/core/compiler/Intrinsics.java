package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.klass.TypeArrayKlass;
import dev.mortise.heap.oop.BasicType;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The methods of the JDK whose meaning the compiler must know to optimise around them. */
final class Intrinsics {
  /** The call has been built; the value is null if it has none. */
  record Outcome(@Nullable Node value) {}

  private static final String UNSAFE_CLASS = "jdk/internal/misc/Unsafe";
  private static final Set<String> NUMBER_CLASSES =
      Set.of(
          "java/lang/Math",
          "java/lang/StrictMath",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double");

  /** Functions with exact results, for which the host has an instruction or two. */
  private static final Set<String> HOST_FUNCTIONS =
      Set.of(
          ("sqrt abs min max floor ceil rint round signum copySign fma multiplyHigh"
                  + " unsignedMultiplyHigh bitCount numberOfLeadingZeros numberOfTrailingZeros"
                  + " reverse reverseBytes compress expand compareUnsigned floatToRawIntBits"
                  + " intBitsToFloat doubleToRawLongBits longBitsToDouble floatToIntBits"
                  + " doubleToLongBits")
              .split(" "));

  private final Compilation compilation;
  private final GraphBuilder builder;

  Intrinsics(Compilation compilation) {
    this.compilation = compilation;
    builder = compilation.builder;
  }

  /** Whether the method is a function of numbers that cannot fail. */
  static boolean isArithmetic(Method method) {
    String name = method.name();
    boolean mayThrow =
        name.endsWith("Exact")
            || name.equals("clamp")
            || name.endsWith("Div")
            || name.endsWith("Mod")
            || name.startsWith("divide")
            || name.startsWith("remainder");
    return NUMBER_CLASSES.contains(method.holder().name())
        && method.isStatic()
        && !mayThrow
        && !method.signature().parameters().isEmpty()
        && !method.signature().parameters().contains(BasicType.OBJECT)
        && method.signature().result() != BasicType.OBJECT;
  }

  static boolean isIdentityHash(Method method) {
    return method.isNative()
        && method.holder().loader().isBoot()
        && (method.name().equals("hashCode") || method.name().equals("identityHashCode"));
  }

  static boolean neverThrows(Method method) {
    return isArithmetic(method)
        || (method.holder().name().equals(UNSAFE_CLASS)
            && (method.descriptor().startsWith("(Ljava/lang/Object;J")
                || method.name().endsWith("Fence"))
            && !method.name().contains("Memory"));
  }

  private @Nullable Outcome ofObject(Parser frame, String name, List<Node> arguments) {
    return switch (name) {
      case "getClass" -> yields(classOf(arguments.getFirst()));
      case "notify", "notifyAll" ->
          new Locking(compilation, frame).notify(arguments.getFirst(), name.equals("notifyAll"))
              ? new Outcome(null)
              : null;
      default -> null;
    };
  }

  /** Null if the method is to be treated like any other. */
  @Nullable Outcome build(Parser frame, Method method, List<Node> arguments) {
    if (!method.holder().loader().isBoot()) {
      return null;
    }
    String name = method.name();
    if (HOST_FUNCTIONS.contains(name) && isArithmetic(method)) {
      HostMember same =
          new HostMember(Opcodes.INVOKESTATIC, method.holder().name(), name, method.descriptor());
      Kind result = Kind.of(method.signature().result());
      return yields(builder.call(same, result, Node.Effect.PURE, arguments.toArray(new Node[0])));
    }
    return switch (method.holder().name()) {
      case "java/lang/Object" -> ofObject(frame, name, arguments);
      case "java/lang/Class" -> ofClass(name, arguments);
      case "java/lang/Thread" -> ofThread(name);
      case "jdk/internal/reflect/Reflection" ->
          name.equals("getCallerClass") ? callerOf(frame) : null;
      case "java/lang/System" -> name.equals("arraycopy") ? arrayCopy(arguments) : null;
      case "java/lang/StringUTF16" -> ofWideString(name, arguments);
      case "java/lang/ref/Reference" ->
          name.equals("reachabilityFence")
              ? does(new Values.KeepAlive(arguments.getFirst()))
              : null;
      case "java/lang/invoke/MethodHandleImpl" ->
          name.equals("isCompileConstant")
              ? yields(Constant.of(arguments.getFirst() instanceof Constant ? 1 : 0))
              : null;
      case UNSAFE_CLASS ->
          method.isNative() || name.endsWith("Unaligned") ? ofUnsafe(method, arguments) : null;
      default -> null;
    };
  }

  private static Outcome yields(Node value) {
    return new Outcome(value);
  }

  private Outcome does(Node action) {
    builder.add(action);
    return new Outcome(null);
  }

  private Node classOf(Node object) {
    Klass exact = builder.path().exactKlass(object);
    if (exact != null) {
      return compilation.constants.of(exact.mirrorHandle());
    }
    Node klassId = compilation.objects.klassId(object);
    Node mirror =
        builder.call(
            HostCalls.MIRROR, Kind.REFERENCE, Node.Effect.PINNED, compilation.support, klassId);
    mirror.nonNull = true;
    mirror.exactKlass = compilation.vm.core().classClass;
    return mirror;
  }

  /** The search skips frames of the boot loader only. */
  private @Nullable Outcome callerOf(Parser frame) {
    JavaClass caller = frame.caller == null ? null : frame.caller.code.method.holder();
    return caller == null || caller.loader().isBoot()
        ? null
        : yields(compilation.constants.of(caller.mirrorHandle()));
  }

  private @Nullable Outcome ofThread(String name) {
    if (name.equals("onSpinWait")) {
      return does(
          new HostCall(HostCalls.function(Thread.class, name, "()V"), null, Node.Effect.BARRIER));
    }
    if (!name.equals("currentThread") && !name.equals("currentCarrierThread")) {
      return null;
    }
    return yields(
        builder.call(HostCalls.THREAD_OBJECT, Kind.REFERENCE, Node.Effect.PINNED, builder.self));
  }

  private @Nullable Outcome ofClass(String name, List<Node> arguments) {
    Klass type =
        arguments.size() == 2 ? compilation.constants.mirrored(arguments.getFirst()) : null;
    if (type == null || type instanceof PrimitiveKlass) {
      return null;
    }
    Node argument = arguments.getLast();
    return switch (name) {
      case "isInstance" -> yields(compilation.objects.typeTest(argument, type, false));
      case "cast" -> yields(compilation.objects.cast(argument, type));
      case "isAssignableFrom" -> {
        Klass other = compilation.constants.mirrored(argument);
        yield other == null || other instanceof PrimitiveKlass
            ? null
            : yields(Constant.of(other.isSubtypeOf(type) ? 1 : 0));
      }
      default -> null;
    };
  }

  /** A copy between arrays of a known primitive type needs only its bounds checked. */
  private @Nullable Outcome arrayCopy(List<Node> arguments) {
    Path path = builder.path();
    if (!(path.exactKlass(arguments.get(0)) instanceof TypeArrayKlass type)
        || !type.equals(path.exactKlass(arguments.get(2)))) {
      return null;
    }
    Node count = arguments.get(4);
    Node[] inputs = new Node[8];
    for (int array = 0; array <= 2; array += 2) {
      Node index = arguments.get(array + 1);
      Node room =
          Arithmetic.build(
              builder,
              Opcodes.ISUB,
              Kind.INT,
              compilation.objects.length(arguments.get(array)),
              count);
      Node signs = Arithmetic.build(builder, Opcodes.IOR, Kind.INT, index, count);
      builder.guard(Comparison.GE, signs, Constant.of(0), ExitReason.RARE);
      builder.guard(Comparison.LE, index, room, ExitReason.RARE);
      inputs[array] = arguments.get(array);
      inputs[array + 1] = index;
    }
    inputs[4] = count;
    inputs[5] = Constant.of(compilation.vm.model().arrayBase(type.elementType()));
    inputs[6] = Constant.of(compilation.vm.model().bytesOf(type.elementType()));
    inputs[7] = new Values.HostObject(compilation.vm.model());
    Node copy = new HostCall(HostCalls.COPY, null, Node.Effect.WRITE, inputs);
    copy.location = ObjectOperations.elementLocation(type.elementType());
    return does(copy);
  }

  /** These two leave the bounds to their callers, as the JDK documents. */
  private @Nullable Outcome ofWideString(String name, List<Node> arguments) {
    if (!name.equals("getChar") && !name.equals("putChar")) {
      return null;
    }
    Access.Address address =
        new Access.Address(
            builder.nonNull(arguments.getFirst()),
            compilation.vm.model().arrayBase(BasicType.BYTE),
            arguments.get(1),
            BasicType.CHAR);
    if (name.equals("getChar")) {
      return yields(builder.add(Access.load(address, Node.Effect.PINNED, false)));
    }
    Access store = Access.store(address, arguments.getLast(), Node.Effect.WRITE, false);
    store.location = ObjectOperations.elementLocation(BasicType.BYTE);
    return does(store);
  }

  private @Nullable Outcome ofUnsafe(Method method, List<Node> arguments) {
    String name = method.name();
    if (name.equals("allocateInstance")) {
      return compilation.constants.mirrored(arguments.getLast()) instanceof JavaClass type
              && type.isInitialized()
              && !Modifier.isAbstract(type.accessFlags())
              && !type.equals(compilation.vm.core().classClass)
          ? yields(compilation.objects.newInstance(type))
          : null;
    }
    boolean isStore = name.startsWith("put") && arguments.size() == 4;
    boolean isLoad = name.startsWith("get") && arguments.size() == 3;
    if (!(isLoad || isStore) || !method.descriptor().startsWith("(Ljava/lang/Object;J")) {
      return null;
    }
    BasicType type =
        isLoad ? method.signature().result() : method.signature().parameters().getLast();
    if (type == BasicType.BOOLEAN) {
      return null;
    }
    boolean isVolatile = name.endsWith("Volatile");
    Access.Address address = new Access.Address(arguments.get(1), 0, arguments.get(2), type);
    return isLoad
        ? yields(builder.add(Access.load(address, Node.Effect.PINNED, isVolatile)))
        : does(Access.store(address, arguments.getLast(), Node.Effect.BARRIER, isVolatile));
  }
}
