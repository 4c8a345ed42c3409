package dev.mortise.core.natives.platform.foreign;

import dev.mortise.core.meta.Method;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * {@code ScopedMemoryAccess}: closing a shared arena.
 *
 * <p>Every access checks that its arena is open and then touches memory, within one method that is
 * marked as scoped. The guest has already marked the arena as closed, so it is safe to free once
 * each other thread has been seen outside all scoped methods.
 */
public final class SharedArenaNatives {
  private static final String SCOPED = "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;";
  private static final long PAUSE_NANOS = 50_000;

  private final Vm vm;

  public SharedArenaNatives(Vm vm) {
    this.vm = vm;
  }

  @Native
  public void closeScope0(JavaThread self, @Oop long session, @Oop long error) {
    List<JavaThread> suspects = vm.threads().all();
    suspects.remove(self);
    while (true) {
      vm.safepoints()
          .stopTheWorld(
              self,
              () -> {
                suspects.retainAll(new HashSet<>(vm.threads().all()));
                suspects.removeIf(thread -> !isAccessing(thread));
              });
      if (suspects.isEmpty()) {
        return;
      }
      try (Blocked _ = new Blocked(self)) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private static boolean isAccessing(JavaThread thread) {
    boolean[] found = {false};
    thread.visitActivations(
        (method, bci, fp) -> {
          found[0] = method instanceof Method running && running.hasVmAnnotation(SCOPED);
          return !found[0];
        });
    return found[0];
  }
}
