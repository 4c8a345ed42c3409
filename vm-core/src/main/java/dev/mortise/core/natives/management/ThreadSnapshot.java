package dev.mortise.core.natives.management;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.LockGraph;
import dev.mortise.core.runtime.StackTraceElements;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.JvmtiThreadState;
import dev.mortise.core.thread.Waits;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread as it was while the world was stopped, held in the handles of the thread that asks.
 */
final class ThreadSnapshot {
  static final String INFO = "java/lang/management/ThreadInfo";

  private static final String INFO_CONSTRUCTOR =
      "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V";

  private static final String DUMP_ENTRY = "jdk/internal/vm/ThreadSnapshot";

  /** What a thread waits for, in the order of that class's {@code BlockerLockType}. */
  private static final int PARKED = 0;

  private static final int BLOCKED = 1;
  private static final int WAITING = 2;

  /** A flag that {@code ThreadInfo} takes with the state. */
  private static final int IN_NATIVE = 0x400000;

  private final Vm vm;
  private final JavaThread self;
  private final JavaThread thread;
  private final LockGraph graph;
  private final Handle object;
  private final int state;
  private final boolean inNative;
  private final Handle obstacle;
  private final int obstacleKind;
  private final Handle owner;
  private final Waits.Totals waits;
  private final List<Activation> stack = new ArrayList<>();
  private final List<Long> frameStarts = new ArrayList<>();
  private final List<Handle> monitors = new ArrayList<>();
  private final List<Integer> monitorDepths = new ArrayList<>();
  private final List<Handle> synchronizers = new ArrayList<>();

  ThreadSnapshot(Vm vm, JavaThread self, JavaThread thread, LockGraph graph, int maxDepth) {
    this.vm = vm;
    this.self = self;
    this.thread = thread;
    this.graph = graph;
    object = self.handle(thread.threadObject);
    state = graph.stateOf(thread);
    inNative =
        !thread.equals(self)
            && state == JvmtiThreadState.of(ThreadStatus.RUNNABLE)
            && Activation.of(thread, 1).stream().anyMatch(top -> top.method().isNative());
    obstacle = self.handle(graph.obstacleOf(thread));
    obstacleKind =
        thread.blockedOn() != Oops.NULL
            ? BLOCKED
            : thread.waitingOn() != Oops.NULL ? WAITING : PARKED;
    owner = self.handle(graph.ownerOfObstacle(thread));
    waits = thread.waits().totals();
    if (maxDepth > 0) {
      thread.visitActivations(
          (method, bci, fp) -> {
            stack.add(new Activation((Method) method, bci));
            frameStarts.add(fp);
            // Keeps the class loaded after the thread has moved on.
            self.handle(method.holder().mirror());
            return stack.size() < maxDepth;
          });
    }
  }

  /**
   * A dump for people also shows where a monitor was taken that its thread has released to wait.
   */
  void addLocks(boolean withMonitors, boolean withReleased, boolean withSynchronizers) {
    LockRecords records = vm.locks().records();
    for (long record = withMonitors ? thread.topRecord : 0;
        record != 0;
        record = records.previous(record)) {
      long locked = records.object(record);
      int depth = record < thread.framesLimit() ? depthOf(record) : -1;
      boolean held = locked != thread.waitingOn() && locked != thread.blockedOn();
      if (depth < stack.size() && (held || (withReleased && locked == thread.waitingOn()))) {
        monitors.add(self.handle(locked));
        monitorDepths.add(depth);
      }
    }
    for (long synchronizer : withSynchronizers ? graph.synchronizersOf(thread) : List.<Long>of()) {
      synchronizers.add(self.handle(synchronizer));
    }
  }

  /** A lock record lies in the frame that took the lock. */
  private int depthOf(long record) {
    int depth = 0;
    while (depth < frameStarts.size() && frameStarts.get(depth) > record) {
      depth++;
    }
    return depth;
  }

  @Oop
  long toInfo() {
    Handle depths = self.handle(vm.objects().newArray(self, BasicType.INT, monitors.size()));
    for (int i = 0; i < monitors.size(); i++) {
      UNSAFE.putInt(
          vm.model().elementAddress(depths.oop(), BasicType.INT, i), monitorDepths.get(i));
    }
    return vm.construct(
            self,
            vm.bootClass(self, INFO),
            INFO_CONSTRUCTOR,
            object,
            inNative ? state | IN_NATIVE : state,
            obstacle,
            owner,
            waits.blockedCount(),
            waits.blockedMillis(),
            waits.waitedCount(),
            waits.waitedMillis(),
            self.handle(new StackTraceElements(vm).newArray(self, stack)),
            arrayOf(monitors),
            depths,
            arrayOf(synchronizers))
        .oop();
  }

  @Oop
  long toDumpEntry() {
    GuestObjects objects = vm.objects();
    JavaClass lockClass = vm.bootClass(self, DUMP_ENTRY + "$ThreadLock");
    List<Handle> locks = new ArrayList<>();
    for (int i = 0; i < monitors.size(); i++) {
      Handle lock = vm.construct(self, lockClass, "()V");
      objects.set(lock.oop(), "depth", monitorDepths.get(i));
      objects.set(lock.oop(), "obj", monitors.get(i).oop());
      locks.add(lock);
    }
    Handle lockArray = self.handle(vm.newArray(self, lockClass, locks, Handle::oop));
    Handle trace = self.handle(new StackTraceElements(vm).newArray(self, stack));
    // This leaves out of each element's text what goes without saying, such as the loader's name.
    String elements = "[Ljava/lang/StackTraceElement;";
    vm.call(
        self,
        vm.bootClass(self, "java/lang/StackTraceElement")
            .method("of", "(" + elements + ")" + elements),
        trace);
    long entry = vm.construct(self, vm.bootClass(self, DUMP_ENTRY), "()V").oop();
    objects.set(entry, "name", objects.get(object.oop(), "name"));
    objects.set(entry, "threadStatus", state);
    objects.set(entry, "stackTrace", trace.oop());
    objects.set(entry, "locks", lockArray.oop());
    objects.set(entry, "blockerTypeOrdinal", obstacleKind);
    objects.set(entry, "blockerObject", obstacle.oop());
    return entry;
  }

  private Handle arrayOf(List<Handle> objects) {
    return self.handle(vm.newArray(self, vm.core().object, objects, Handle::oop));
  }
}
