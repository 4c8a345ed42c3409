package dev.mortise.core.natives;

import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Native} method, fitted to one guest method.
 *
 * @param takesThread whether its first parameter is the current thread
 * @param firstArgument the first guest argument that it takes: 1 if it leaves out the receiver
 * @param arguments the guest types of the arguments that it takes
 */
public record HostMethod(
    Method method,
    boolean leaf,
    boolean takesThread,
    int firstArgument,
    List<BasicType> arguments,
    BasicType result) {

  /** Null if the shapes differ. */
  static @Nullable HostMethod matching(Method host, MemberInfo guest) {
    Native mark = host.getAnnotation(Native.class);
    if (mark.value().length == 1
        && mark.value()[0].contains("(")
        && !mark.value()[0].endsWith(guest.descriptor())) {
      return null;
    }
    Signature signature = new Signature(guest.descriptor());
    Class<?>[] parameters = host.getParameterTypes();
    int skipped = parameters.length > 0 && parameters[0] == JavaThread.class ? 1 : 0;
    List<String> descriptors = signature.parameterDescriptors();
    boolean hasReceiver = !Modifier.isStatic(guest.accessFlags());
    boolean takesReceiver = hasReceiver && parameters.length - skipped > descriptors.size();
    if (takesReceiver) {
      descriptors.addFirst(ANY_RECEIVER);
    }
    if (mark.intrinsic() == Modifier.isNative(guest.accessFlags())
        || parameters.length - skipped != descriptors.size()
        || !fits(host.getReturnType(), signature.resultDescriptor())) {
      return null;
    }
    List<BasicType> arguments = new ArrayList<>();
    for (String descriptor : descriptors) {
      if (!fits(parameters[skipped + arguments.size()], descriptor)) {
        return null;
      }
      arguments.add(BasicType.of(descriptor.charAt(0)));
    }
    return new HostMethod(
        host,
        mark.leaf(),
        skipped == 1,
        hasReceiver && !takesReceiver ? 1 : 0,
        arguments,
        signature.result());
  }

  private static final String ANY_RECEIVER = "L";

  private static boolean fits(Class<?> host, String guest) {
    if (BasicType.of(guest.charAt(0)) != BasicType.OBJECT) {
      return host.descriptorString().equals(guest);
    }
    String converted = host == Klass.class ? "Ljava/lang/Class;" : host.descriptorString();
    return host == long.class
        || host == Handle.class
        || converted.equals(guest)
        || (guest.equals(ANY_RECEIVER) && !host.isPrimitive());
  }

  public boolean isStatic() {
    return Modifier.isStatic(method.getModifiers());
  }

  /** The host type of one of {@link #arguments}. */
  public Class<?> hostType(int argument) {
    return method.getParameterTypes()[argument + (takesThread ? 1 : 0)];
  }

  /** Whether code that the VM generates can name this method's class; not so a plug-in's. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isBuiltIn() {
    return method().getDeclaringClass().getClassLoader() == HostMethod.class.getClassLoader();
  }
}
