package dev.mortise.core.natives;

import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Binds the methods that host code implements. */
public final class NativeBinder {
  private final Vm vm;
  private final NativeRegistry registry;

  public NativeBinder(Vm vm, NativeRegistry registry) {
    this.vm = vm;
    this.registry = registry;
  }

  /** Natives that only set up JNI, for which there is nothing to do here. */
  public static boolean isJniSetUp(MemberInfo method) {
    return method.descriptor().equals("()V")
        && (method.name().equals("registerNatives") || method.name().equals("initIDs"));
  }

  /** The entry of a native or an intrinsic; null for a method that runs its bytecode. */
  public @Nullable Entry bind(Method method) {
    boolean jdk = method.holder().isPrivileged();
    HostMethod host =
        jdk || method.isNative() ? registry.find(method.holder().name(), method.info()) : null;
    if (host != null) {
      return NativeStubs.create(vm, method, host);
    }
    if (!method.isNative()) {
      return null;
    }
    if (method.isSignaturePolymorphic() && method.name().equals("linkToNative")) {
      return vm.part(DowncallStubs.class).linkToNative(method);
    }
    if (method.isSignaturePolymorphic() && Modifier.isPublic(method.info().accessFlags())) {
      // A call site is linked to an invoker, so only reflection gets here.
      String what =
          method.holder().name().endsWith("/VarHandle")
              ? "VarHandle access mode methods"
              : "MethodHandle." + method.name();
      throw GuestThrow.of(
          "java/lang/UnsupportedOperationException", what + " cannot be invoked reflectively");
    }
    if (jdk && isJniSetUp(method.info())) {
      return new NothingToDo();
    }
    throw GuestThrow.unsatisfiedLink("'" + method + "'");
  }

  private static final class NothingToDo extends Entry {
    @Override
    public long invoke(JavaThread self, long fp) {
      return 0;
    }
  }
}
