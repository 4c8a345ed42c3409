package dev.mortise.core.natives.management;

import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.JvmtiThreadState;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who waits for which lock, and who owns it. It lasts as long as the world stays stopped. */
final class LockGraph {
  private static final String SYNCHRONIZER =
      "java/util/concurrent/locks/AbstractOwnableSynchronizer";

  private final Vm vm;
  private final @Nullable Klass synchronizer;
  private @Nullable Map<Long, List<Long>> synchronizersByOwner;

  LockGraph(Vm vm) {
    this.vm = vm;
    synchronizer = vm.loaders().boot().find(SYNCHRONIZER);
  }

  /** The object that a thread is blocked, waiting or parked on; null if there is none. */
  @Oop
  long obstacleOf(JavaThread thread) {
    long monitor = monitorOf(thread);
    return monitor != Oops.NULL || !JvmtiThreadState.isParked(stateOf(thread))
        ? monitor
        : vm.objects().get(thread.threadObject, "parkBlocker");
  }

  private static @Oop long monitorOf(JavaThread thread) {
    return thread.blockedOn() != Oops.NULL ? thread.blockedOn() : thread.waitingOn();
  }

  int stateOf(JavaThread thread) {
    return vm.objects().getInt(vm.objects().get(thread.threadObject, "holder"), "threadStatus");
  }

  /** The Thread object that owns a thread's obstacle, or null. */
  @Oop
  long ownerOfObstacle(JavaThread thread) {
    long obstacle = obstacleOf(thread);
    if (monitorOf(thread) == Oops.NULL) {
      return ownerOfSynchronizer(obstacle);
    }
    return vm.locks().owner(obstacle) instanceof JavaThread owner ? owner.threadObject : Oops.NULL;
  }

  private @Oop long ownerOfSynchronizer(@Oop long object) {
    return object != Oops.NULL
            && synchronizer != null
            && vm.klasses().of(object).isSubtypeOf(synchronizer)
        ? vm.objects().get(object, "exclusiveOwnerThread")
        : Oops.NULL;
  }

  List<Long> synchronizersOf(JavaThread thread) {
    if (synchronizersByOwner == null) {
      Map<Long, List<Long>> found = new HashMap<>();
      vm.heap()
          .forEachReachable(
              object -> {
                long owner = ownerOfSynchronizer(object);
                if (owner != Oops.NULL) {
                  found.computeIfAbsent(owner, _ -> new ArrayList<>()).add(object);
                }
              });
      synchronizersByOwner = found;
    }
    return synchronizersByOwner.getOrDefault(thread.threadObject, List.of());
  }

  /** The threads that lie on a cycle. Each waits for at most one other, so cycles are disjoint. */
  List<JavaThread> deadlocked(boolean withSynchronizers) {
    List<JavaThread> deadlocked = new ArrayList<>();
    Set<JavaThread> visited = new HashSet<>();
    for (JavaThread start : vm.threads().platformThreads()) {
      List<JavaThread> path = new ArrayList<>();
      JavaThread thread = start;
      while (thread != null && visited.add(thread)) {
        path.add(thread);
        boolean wantsLock =
            thread.blockedOn() != Oops.NULL
                || (withSynchronizers && thread.waitingOn() == Oops.NULL);
        long owner = wantsLock ? ownerOfObstacle(thread) : Oops.NULL;
        // A thread that awaits a condition parks on that, which no thread owns.
        JavaThread next = owner == Oops.NULL ? null : vm.threads().of(owner);
        thread = next == null || next.isVirtual() ? null : next;
      }
      if (path.contains(thread)) {
        deadlocked.addAll(path.subList(path.indexOf(thread), path.size()));
      }
    }
    return deadlocked;
  }
}
