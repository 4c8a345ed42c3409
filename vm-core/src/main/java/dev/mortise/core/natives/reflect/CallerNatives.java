package dev.mortise.core.natives.reflect;

import dev.mortise.core.link.AccessControl;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.FrameShape;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import org.jspecify.annotations.Nullable;

/** {@code jdk.internal.reflect.Reflection}. */
public record CallerNatives(Vm vm) {
  @Native
  public static @Nullable Klass getCallerClass(JavaThread self) {
    CallerSearch search = new CallerSearch();
    self.visitActivations(search);
    return search.caller;
  }

  @Native(leaf = true)
  public static int getClassAccessFlags(Klass klass) {
    return klass.accessFlags();
  }

  @Native
  public boolean areNestMates(JavaThread self, Klass one, Klass other) {
    AccessControl access = vm.resolver().access();
    return one instanceof JavaClass first
        && other instanceof JavaClass second
        && access.nestHost(self, first).equals(access.nestHost(self, second));
  }

  private static final class CallerSearch implements FrameShape.ActivationVisitor {
    /** The native itself, and the method that asks. */
    private int toSkip = 2;

    private @Nullable Klass caller;

    @Override
    public boolean visit(KlassMethod method, int bci, long fp) {
      if (toSkip-- > 0 || onlyPassesCallOn((Method) method)) {
        return true;
      }
      caller = method.holder();
      return false;
    }

    private static boolean onlyPassesCallOn(Method method) {
      JavaClass holder = method.holder();
      if (!holder.loader().isBoot()) {
        return false;
      }
      JavaClass parent = holder.superClass();
      return (holder.name().equals(Members.METHOD) && method.name().equals("invoke"))
          || (parent != null && parent.name().equals("jdk/internal/reflect/MethodAccessorImpl"))
          || method.isSignaturePolymorphic()
          || method.hasVmAnnotation("Ljava/lang/invoke/LambdaForm$Compiled;");
    }
  }
}
