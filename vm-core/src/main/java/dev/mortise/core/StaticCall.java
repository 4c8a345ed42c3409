package dev.mortise.core;

import com.google.common.collect.ObjectArrays;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.Boxes;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call of a guest's static method. The host makes it and reads it; a guest thread runs it. */
final class StaticCall implements Consumer<JavaThread> {
  private static final String STRING = "Ljava/lang/String;";

  private record Outcome(@Nullable Object value, @Nullable RuntimeException failure) {}

  private final Vm vm;
  private final String className;
  private final String methodName;
  private final @Nullable Object[] arguments;
  private final List<BasicType> argumentTypes = new ArrayList<>();
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

  StaticCall(Vm vm, String className, String methodName, @Nullable Object[] arguments) {
    this.vm = vm;
    this.className = Objects.requireNonNull(className);
    this.methodName = Objects.requireNonNull(methodName);
    this.arguments = Arrays.copyOf(arguments, arguments.length, Object[].class);
    for (Object argument : this.arguments) {
      argumentTypes.add(HostValues.typeOf(argument));
    }
  }

  /** Completes when the method has returned or thrown; never, if the VM halts first. */
  CompletableFuture<?> ended() {
    return outcome;
  }

  /** Returns or throws what the call did, on the host's thread. */
  @Nullable Object result() {
    Outcome ended = outcome.join();
    RuntimeException failure = ended.failure();
    if (failure == null) {
      return ended.value();
    }
    StackTraceElement[] guestFrames =
        failure instanceof GuestException ? failure.getStackTrace() : new StackTraceElement[0];
    StackTraceElement[] hostFrames = failure.fillInStackTrace().getStackTrace();
    failure.setStackTrace(ObjectArrays.concat(guestFrames, hostFrames, StackTraceElement.class));
    throw failure;
  }

  @Override
  public void accept(JavaThread self) {
    try (HandleScope _ = self.handleScope()) {
      try {
        outcome.complete(attempt(self));
      } catch (GuestThrow thrown) {
        outcome.complete(new Outcome(null, GuestException.copyOf(vm, self, thrown)));
      }
    }
  }

  private Outcome attempt(JavaThread self) {
    List<Method> named = staticMethods(load(self));
    List<Method> fitting = named.stream().filter(this::fits).toList();
    for (Method method : fitting) {
      if (fitting.stream().allMatch(other -> accepts(other, method.signature().parameters()))) {
        return new Outcome(invoke(self, method), null);
      }
    }
    return new Outcome(
        null,
        fitting.isEmpty()
            ? refusal("no static method with primitive or String types fits ", named)
            : refusal("more than one method fits ", fitting));
  }

  private Klass load(JavaThread self) {
    Method systemLoader =
        vm.bootClass(self, "java/lang/ClassLoader").method("getSystemClassLoader");
    Handle loader = self.handle(systemLoader.call(self));
    Method forName =
        vm.core()
            .classClass
            .method("forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");
    return vm.objects().mirrored(vm.call(self, forName, className, false, loader));
  }

  /** Those of the class and its superclasses that have the name and are not hidden. */
  private List<Method> staticMethods(Klass type) {
    Map<List<String>, Method> byParameters = new LinkedHashMap<>();
    for (Klass next = type; next instanceof JavaClass holder; next = holder.superClass()) {
      for (Method method : holder.methods()) {
        if (method.isStatic() && method.name().equals(methodName) && !methodName.startsWith("<")) {
          byParameters.putIfAbsent(method.signature().parameterDescriptors(), method);
        }
      }
    }
    return List.copyOf(byParameters.values());
  }

  private boolean fits(Method method) {
    Signature signature = method.signature();
    return canCross(signature.resultDescriptor())
        && signature.parameterDescriptors().stream().allMatch(StaticCall::canCross)
        && accepts(method, argumentTypes);
  }

  private static boolean canCross(String descriptor) {
    return descriptor.length() == 1 || descriptor.equals(STRING);
  }

  private static boolean accepts(Method method, List<BasicType> types) {
    List<BasicType> parameters = method.signature().parameters();
    return parameters.size() == types.size()
        && IntStream.range(0, types.size())
            .allMatch(
                i ->
                    types.get(i) == parameters.get(i)
                        || Boxes.widens(types.get(i), parameters.get(i)));
  }

  private @Nullable Object invoke(JavaThread self, Method method) {
    vm.initializer().initialized(self, method.holder());
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = HostValues.toGuest(arguments[i], method.signature().parameters().get(i));
    }
    return HostValues.toHost(vm, vm.call(self, method, arguments), method.signature().result());
  }

  private IllegalArgumentException refusal(String problem, List<Method> candidates) {
    List<String> given =
        argumentTypes.stream()
            .map(type -> type == BasicType.OBJECT ? STRING : String.valueOf(type.descriptor()))
            .map(Signature::sourceName)
            .toList();
    List<String> shown = candidates.stream().map(m -> m.signature().show(methodName)).toList();
    return new IllegalArgumentException(
        problem
            + "%s.%s(%s)".formatted(className, methodName, String.join(", ", given))
            + (shown.isEmpty() ? "" : "; there is " + String.join(" and ", shown)));
  }
}
