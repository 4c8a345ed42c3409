package dev.mortise.core.boot;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.ThreadStatus;

/** Brings the class library up on the main thread, as far as the system class loader. */
record Bootstrap(Vm vm, JavaThread self) {
  private static final String THREAD_GROUP = "java/lang/ThreadGroup";

  /** Returns the main thread group. */
  Handle run() {
    createFirstMirrors();
    vm.bootClass(self, "java/lang/String");
    JavaClass system = vm.bootClass(self, "java/lang/System");
    vm.bootClass(self, "java/lang/Class");
    describeMachine();
    Handle systemGroup = vm.construct(self, vm.bootClass(self, THREAD_GROUP), "()V");
    vm.threads().systemGroup().set(systemGroup.oop());
    Handle mainGroup =
        vm.construct(
            self,
            vm.bootClass(self, THREAD_GROUP),
            "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
            systemGroup,
            "main");
    becomeThread(mainGroup, "main");
    vm.throwables().prepareForExhaustion(self);
    vm.bootClass(self, "java/lang/Module");
    vm.bootClass(self, "java/lang/reflect/Method");
    vm.bootClass(self, "java/lang/ref/Finalizer");
    JavaClass softReference = vm.initializer().initialized(self, vm.core().softReference);
    vm.heap()
        .references()
        .setSoftClock(softReference.mirrorHandle(), softReference.field("clock").offset());

    system.method("initPhase1").call(self);
    vm.handleLinkers().prepare(self, vm.loaders());
    vm.bootClass(self, "java/lang/invoke/MethodHandle");
    vm.bootClass(self, "java/lang/invoke/MethodHandleNatives");
    // On failure this has printed the cause.
    if (vm.call(self, system.method("initPhase2"), false, false) != 0) {
      throw vm.threads().halt(1);
    }
    system.method("initPhase3").call(self);
    return mainGroup;
  }

  /** The klass table lists components before their arrays, as mirrors need. */
  private void createFirstMirrors() {
    for (Klass klass : vm.loaderGraph().boot().klasses()) {
      vm.loaders().mirrors().create(self, klass, new Handle(Oops.NULL));
    }
  }

  private void describeMachine() {
    JavaClass constants = vm.bootClass(self, "jdk/internal/misc/UnsafeConstants");
    vm.objects().setStatic(constants, "ADDRESS_SIZE0", UNSAFE.addressSize());
    vm.objects().setStatic(constants, "PAGE_SIZE", UNSAFE.pageSize());
    vm.objects().setStatic(constants, "UNALIGNED_ACCESS", UNSAFE.unalignedAccess() ? 1 : 0);
  }

  /**
   * Gives the running thread a Thread object, whose constructor already asks for the current one.
   */
  void becomeThread(Handle group, String name) {
    JavaClass thread = vm.initializer().initialized(self, vm.core().thread);
    Handle object = self.handle(vm.objects().newInstance(self, thread));
    vm.threads().bind(self, object.oop());
    vm.call(
        self,
        thread.method("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"),
        object,
        group,
        name);
    self.setStatus(ThreadStatus.RUNNABLE);
  }
}
