package dev.mortise.core.runtime;

import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.JvmtiThreadState;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who waits for which lock, and who owns it. It lasts as long as the world stays stopped. */
public final class LockGraph {
  private static final String SYNCHRONIZER =
      "java/util/concurrent/locks/AbstractOwnableSynchronizer";

  private final Vm vm;
  private final @Nullable Klass synchronizer;
  private @Nullable Map<Long, List<Long>> synchronizersByOwner;

  public LockGraph(Vm vm) {
    this.vm = vm;
    synchronizer = vm.loaders().boot().find(SYNCHRONIZER);
  }

  /** The object that a thread is blocked, waiting or parked on; null if there is none. */
  public @Oop long obstacleOf(JavaThread thread) {
    long monitor = monitorOf(thread);
    return monitor != Oops.NULL || !JvmtiThreadState.isParked(stateOf(thread))
        ? monitor
        : vm.objects().get(thread.threadObject, "parkBlocker");
  }

  private static @Oop long monitorOf(JavaThread thread) {
    return thread.blockedOn() != Oops.NULL ? thread.blockedOn() : thread.waitingOn();
  }

  /** The thread's {@link JvmtiThreadState}. */
  public int stateOf(JavaThread thread) {
    if (thread.isVirtual()) {
      return JvmtiThreadState.of(statusOfVirtual(thread));
    }
    return vm.objects().getInt(vm.objects().get(thread.threadObject, "holder"), "threadStatus");
  }

  /** A virtual thread publishes no status, so it is told from what it waits for. */
  private ThreadStatus statusOfVirtual(JavaThread thread) {
    if (monitorOf(thread) != Oops.NULL) {
      return thread.blockedOn() != Oops.NULL ? ThreadStatus.BLOCKED : ThreadStatus.WAITING;
    }
    return vm.objects().get(thread.threadObject, "parkBlocker") != Oops.NULL
        ? ThreadStatus.PARKED
        : ThreadStatus.RUNNABLE;
  }

  /** The Thread object that owns a thread's obstacle, or null. */
  public @Oop long ownerOfObstacle(JavaThread thread) {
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

  public List<Long> synchronizersOf(JavaThread thread) {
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

  /** The platform threads that lie on a cycle of platform threads. */
  public List<JavaThread> deadlocked(boolean withSynchronizers) {
    return cycles(withSynchronizers).stream()
        .filter(cycle -> cycle.stream().noneMatch(JavaThread::isVirtual))
        .flatMap(List::stream)
        .toList();
  }

  /** In a cycle each thread waits for the next. None waits for two, so cycles are disjoint. */
  public List<List<JavaThread>> cycles(boolean withSynchronizers) {
    List<List<JavaThread>> cycles = new ArrayList<>();
    Set<JavaThread> visited = new HashSet<>();
    for (JavaThread start : vm.threads().all()) {
      List<JavaThread> path = new ArrayList<>();
      JavaThread thread = start;
      while (thread != null && thread.isConstructed() && visited.add(thread)) {
        path.add(thread);
        boolean wantsLock =
            thread.blockedOn() != Oops.NULL
                || (withSynchronizers && thread.waitingOn() == Oops.NULL);
        long owner = wantsLock ? ownerOfObstacle(thread) : Oops.NULL;
        // A thread that awaits a condition parks on that, which no thread owns.
        thread = owner == Oops.NULL ? null : vm.threads().of(owner);
      }
      if (path.contains(thread)) {
        cycles.add(path.subList(path.indexOf(thread), path.size()));
      }
    }
    return cycles;
  }
}
