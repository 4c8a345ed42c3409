package dev.mortise.core.natives.lang;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.Backtraces;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.NativeMemory;
import dev.mortise.core.runtime.StackTraceElements;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.ArrayList;
import java.util.List;

/** {@code java.lang.Thread}. */
public final class ThreadNatives {
  /** The class library keeps 1 and 2 for itself; the primordial thread is 3. */
  private static final long FIRST_THREAD_ID = 4;

  private final Vm vm;
  private final long nextThreadId;

  public ThreadNatives(Vm vm) {
    this.vm = vm;
    nextThreadId = vm.part(NativeMemory.class).allocate(Long.BYTES);
    UNSAFE.putLong(nextThreadId, FIRST_THREAD_ID);
  }

  /** The address of the counter from which the class library takes thread ids. */
  @Native(leaf = true)
  public long getNextThreadIdOffset() {
    return nextThreadId;
  }

  @Native(
      value = {"currentThread", "currentCarrierThread"},
      leaf = true)
  public static @Oop long currentThread(JavaThread self) {
    return self.threadObject;
  }

  @Native(leaf = true)
  public static @Oop long scopedValueCache(JavaThread self) {
    return self.scopedValueCache;
  }

  @Native(leaf = true)
  public static void setScopedValueCache(JavaThread self, @Oop long cache) {
    self.scopedValueCache = cache;
  }

  /** This VM never drops a thread's bindings, so there is nothing to search the stack for. */
  @Native
  public @Oop long findScopedValueBindings(JavaThread self) {
    return vm.objects().get(self.threadObject, "scopedValueBindings");
  }

  /** Every guest object is in the heap already. */
  @Native(leaf = true)
  public static void ensureMaterializedForStackWalk(@Oop long object) {}

  @Native
  public void start0(JavaThread self, Handle thread) {
    vm.threads().start(self, thread, vm.strings().toHost(vm.objects().get(thread.oop(), "name")));
  }

  @Native
  public static void yield0(JavaThread self) {
    self.enterBlocked();
    yieldCarrier();
    self.leaveBlocked();
  }

  @SuppressWarnings("ThreadPriorityCheck") // The guest asked for it.
  private static void yieldCarrier() {
    Thread.yield();
  }

  @Native
  public static void sleepNanos0(JavaThread self, long nanos) {
    if (nanos == 0) {
      yield0(self);
    }
    long start = System.nanoTime();
    self.setStatus(ThreadStatus.SLEEPING);
    for (long left = nanos;
        left > 0 && !self.isInterrupted();
        left = nanos - (System.nanoTime() - start)) {
      self.sleepEvent().await(self, left);
    }
    self.setStatus(ThreadStatus.RUNNABLE);
    if (self.isInterrupted()) {
      self.clearInterrupt();
      throw GuestThrow.interrupted("sleep interrupted");
    }
  }

  @Native
  public void interrupt0(@Oop long object) {
    JavaThread thread = vm.threads().of(object);
    if (thread != null) {
      thread.interrupt();
    }
  }

  /** Only Windows has such an event. */
  @Native(leaf = true)
  public static void clearInterruptEvent() {}

  @Native
  public boolean holdsLock(JavaThread self, Handle object) {
    GuestObjects.nonNull(object.oop());
    return vm.locks().holds(self, object);
  }

  /** Like HotSpot on Linux, the VM records a priority and leaves scheduling to the system. */
  @Native
  public void setPriority0(@Oop long thread, int priority) {
    vm.objects().set(vm.objects().get(thread, "holder"), "priority", priority);
  }

  @Native
  public void setNativeName(JavaThread self, @Oop long thread, String name) {
    if (thread == self.threadObject) {
      Thread.currentThread().setName(name);
    }
  }

  @Native
  public @Oop long getThreads(JavaThread self) {
    List<Handle> platformThreads = new ArrayList<>();
    for (JavaThread thread : vm.threads().platformThreads()) {
      long object = thread.threadObject;
      if (object != Oops.NULL) {
        platformThreads.add(self.handle(object));
      }
    }
    return vm.newArray(self, vm.core().thread, platformThreads, Handle::oop);
  }

  @Native
  public @Oop long getStackTrace0(JavaThread self, Handle thread) {
    List<Activation> trace = traces(self, List.of(thread)).getFirst();
    return trace.isEmpty() ? Oops.NULL : new StackTraceElements(vm).newArray(self, trace);
  }

  @Native
  public @Oop long dumpThreads(JavaThread self, Handle array) {
    List<Handle> threads = new ArrayList<>();
    for (int i = 0; i < vm.model().arrayLength(array.oop()); i++) {
      threads.add(self.handle(vm.model().getElement(array.oop(), i)));
    }
    Klass traceType = vm.loaders().arrayOf(self, vm.bootClass(self, "java/lang/StackTraceElement"));
    return vm.newArray(
        self,
        traceType,
        traces(self, threads),
        trace -> new StackTraceElements(vm).newArray(self, trace));
  }

  /** One snapshot of all of them; a thread that is not alive has an empty trace. */
  private List<List<Activation>> traces(JavaThread self, List<Handle> threads) {
    List<List<Activation>> traces = new ArrayList<>();
    Runnable read =
        () -> {
          for (Handle object : threads) {
            JavaThread thread = vm.threads().of(object.oop());
            traces.add(
                thread == null
                    ? List.of()
                    : StackTraceElements.visible(self, thread, Backtraces.MAX_DEPTH));
          }
        };
    // Stopping the world takes time for each thread, and there may be very many virtual ones.
    JavaThread only = threads.size() == 1 ? vm.threads().of(threads.getFirst().oop()) : null;
    if (only == null || !vm.safepoints().handshake(self, only, read)) {
      vm.safepoints().stopTheWorld(self, read);
    }
    return traces;
  }
}
