package dev.mortise.core.runtime;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes activations to the guest. */
public record StackTraceElements(Vm vm) {
  /** Fills in an existing element. The activation's class must be kept alive by the caller. */
  public void fill(JavaThread self, Handle element, Activation activation) {
    Method method = activation.method();
    JavaClass holder = method.holder();
    GuestObjects objects = vm.objects();
    setText(self, element, "declaringClass", holder.externalName());
    setText(self, element, "methodName", method.name());
    setText(self, element, "fileName", holder.file().attributes().text("SourceFile"));
    setText(self, element, "moduleName", holder.module().name());
    setText(self, element, "moduleVersion", holder.module().version());
    objects.set(element.oop(), "declaringClassObject", holder.mirror());
    objects.set(element.oop(), "lineNumber", method.line(activation.bci()));
    if (!holder.loader().isBoot()) {
      objects.set(element.oop(), "classLoaderName", objects.get(holder.loader().oop(), "name"));
    }
  }

  private void setText(JavaThread self, Handle element, String field, @Nullable String text) {
    long string = text == null ? Oops.NULL : vm.strings().intern(self, text);
    vm.objects().set(element.oop(), field, string);
  }

  public @Oop long newArray(JavaThread self, List<Activation> activations) {
    JavaClass type = vm.bootClass(self, "java/lang/StackTraceElement");
    return vm.newArray(
        self,
        type,
        activations,
        activation -> {
          Handle element = self.handle(vm.objects().newInstance(self, type));
          fill(self, element, activation);
          return element.oop();
        });
  }

  /** What a trace shows of a stopped thread. Handles of {@code self} keep the classes loaded. */
  public static List<Activation> visible(JavaThread self, JavaThread thread, int limit) {
    List<Activation> shown = new ArrayList<>();
    for (Activation activation : Activation.of(thread, Integer.MAX_VALUE)) {
      if (!activation.method().isHidden() && shown.size() < limit) {
        self.handle(activation.method().holder().mirror());
        shown.add(activation);
      }
    }
    return shown;
  }
}
