package dev.mortise.core.natives.platform.system;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.function.Consumer;

/** Runs guest code for an event that comes from outside the guest. */
public final class AttachedThread {
  private AttachedThread() {}

  /** Runs the body on a new daemon thread of the guest's system group. */
  public static void start(Vm vm, String name, Consumer<JavaThread> body) {
    vm.threads()
        .startInternal(
            name,
            self -> {
              attach(vm, self, name);
              try {
                body.accept(self);
              } catch (GuestThrow uncaught) {
                vm.threads().dispatchUncaught(self, uncaught);
              }
              vm.threads().terminate(self);
            });
  }

  /** The object is the current thread while its own constructor runs. */
  private static void attach(Vm vm, JavaThread self, String name) {
    GuestObjects objects = vm.objects();
    Handle group = vm.threads().systemGroup();
    Handle thread = self.handle(objects.newInstance(self, vm.core().thread));
    vm.threads().bind(self, thread.oop());
    Method constructor =
        vm.core().thread.method("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    vm.call(self, constructor, thread, group, name);
    objects.set(objects.get(thread.oop(), "holder"), "daemon", 1);
    self.setStatus(ThreadStatus.RUNNABLE);
  }
}
