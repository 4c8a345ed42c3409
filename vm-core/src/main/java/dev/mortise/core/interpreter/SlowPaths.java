package dev.mortise.core.interpreter;

import dev.mortise.core.code.Handler;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.safepoint.HandleScope;

/** What both tiers call when a fast path fails. The thread must be anchored, except to unlock. */
public record SlowPaths(Vm vm) {
  public void monitorEnter(JavaThread self, @Oop long object, long record) {
    int handles = self.handleMark();
    boolean entered = vm.locks().enter(self, self.handle(object), record);
    self.releaseHandles(handles);
    if (!entered) {
      throw GuestThrow.stackOverflow();
    }
  }

  /** If {@code leavingMethod}, a failure also releases whatever else the frame holds. */
  public void monitorExit(JavaThread self, @Oop long object, long floor, boolean leavingMethod) {
    if (!vm.locks().exit(self, object, floor)) {
      throw leavingMethod ? unbalanced(self, floor) : GuestThrow.notLockOwner();
    }
  }

  /** A method ends with locks that it took: they are released, and it fails (JVMS 2.11.10). */
  public GuestThrow unbalanced(JavaThread self, long floor) {
    vm.locks().exitAllAbove(self, floor);
    return GuestThrow.of("java/lang/IllegalMonitorStateException", null);
  }

  public void registerFinalizer(JavaThread self, @Oop long object) {
    try (HandleScope _ = self.handleScope()) {
      Handle finalizable = self.handle(object);
      vm.bootClass(self, "java/lang/ref/Finalizer")
          .method("register")
          .call(self, finalizable.oop());
    }
  }

  /**
   * Makes the exception pending and returns the position of the handler that takes it, or -1 if the
   * method has none. The thread must be anchored across the instruction.
   */
  public int findHandler(JavaThread self, RegisterCode code, int pc, GuestThrow thrown) {
    code.failures.note(pc, null);
    vm.throwables().makePending(self, thrown);
    self.poll();
    for (Handler handler : code.handlersAt(pc)) {
      if (handler.catchType() == 0 || catches(self, code.method.holder(), handler.catchType())) {
        return handler.target();
      }
    }
    return -1;
  }

  /** If the handler's class cannot be resolved, that error takes the exception's place. */
  private boolean catches(JavaThread self, JavaClass from, int catchType) {
    try (HandleScope _ = self.handleScope()) {
      Handle exception = self.handle(self.takePendingException());
      Klass caught = vm.resolver().klass(self, from, catchType);
      self.pendingException = exception.oop();
      return vm.klasses().of(exception.oop()).isSubtypeOf(caught);
    } catch (GuestThrow unresolved) {
      vm.throwables().makePending(self, unresolved);
      return false;
    }
  }
}
