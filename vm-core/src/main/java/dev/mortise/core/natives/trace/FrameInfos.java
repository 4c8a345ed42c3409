package dev.mortise.core.natives.trace;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.InjectedFields;
import dev.mortise.core.runtime.StackTraceElements;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;

/** Writes and reads the guest's {@code ClassFrameInfo} and {@code StackFrameInfo}. */
public record FrameInfos(Vm vm) {
  private static final int CALLER_SENSITIVE = 0x100000;
  private static final int HIDDEN = 0x400000;
  private static final String MEMBER = "classOrMemberName";

  void fill(JavaThread self, Handle info, Activation activation, boolean classOnly) {
    GuestObjects objects = vm.objects();
    Method method = activation.method();
    long member = method.holder().mirror();
    if (!classOnly) {
      member = objects.newInstance(self, vm.bootClass(self, "java/lang/invoke/ResolvedMethodName"));
      objects.set(member, "vmholder", method.holder().mirror());
      objects.set(member, InjectedFields.TARGET, method.key());
      objects.set(info.oop(), "bci", Math.max(activation.bci(), 0));
    }
    objects.set(info.oop(), MEMBER, member);
    int flags =
        method.accessFlags()
            | (method.isCallerSensitive() ? CALLER_SENSITIVE : 0)
            | (method.isHidden() ? HIDDEN : 0);
    objects.set(info.oop(), "flags", objects.get(info.oop(), "flags") | flags);
  }

  @Native
  public void expandStackFrameInfo(JavaThread self, Handle info) {
    Method method = methodOf(info);
    long name = vm.strings().intern(self, method.name());
    vm.objects().set(info.oop(), "name", name);
    if (vm.objects().get(info.oop(), "type") == Oops.NULL) {
      long descriptor = vm.strings().create(self, method.descriptor());
      vm.objects().set(info.oop(), "type", descriptor);
    }
  }

  @Native
  public void initStackTraceElement(JavaThread self, Handle element, Handle info) {
    new StackTraceElements(vm)
        .fill(
            self, element, new Activation(methodOf(info), vm.objects().getInt(info.oop(), "bci")));
  }

  private Method methodOf(Handle info) {
    return Method.ofKey(
        vm.klasses(),
        vm.objects().get(vm.objects().get(info.oop(), MEMBER), InjectedFields.TARGET));
  }
}
