package dev.mortise.core.runtime;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.options.MachineMemory;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.thread.HeldLock;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.ParkEvent;
import dev.mortise.core.thread.ThreadCensus;
import dev.mortise.core.thread.ThreadContext;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import dev.mortise.heap.safepoint.VmHalted;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.LockThreads;
import dev.mortise.sync.thread.ThreadStatus;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and ends guest threads, and ends the VM. */
public final class Threads {
  /** The exit code after a fault of the VM itself, as after an abort. */
  public static final int INTERNAL_FAULT = 134;

  /** Frames here are larger than HotSpot's, so -Xss is scaled to allow a similar depth. */
  private static final int GUEST_STACK_SCALE = 2;

  /** Host stack for each byte of guest stack: 1.5 KB for a smallest frame. It is only reserved. */
  private static final int HOST_STACK_SCALE = 24;

  private static final long MINIMUM_STACK_BYTES = 128 * 1024;
  private static final long MODEST_STACK_BYTES = 4L << 20;
  private static final long MAXIMUM_STACK_BYTES = 1L << 30;

  /** What the class library makes for a virtual thread when a VM has no continuations. */
  private static final String VIRTUAL_THREAD = "java/lang/ThreadBuilders$BoundVirtualThread";

  private static final Duration WAKE_INTERVAL = Duration.ofMillis(2);

  private final ThreadContext context;
  private final Handle systemGroup;
  private final VmOptions options;
  private final StackRegion stacks;
  private final LockThreads lockThreads;
  private final GuestObjects objects;
  private final Throwables throwables;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private final Map<JavaThread, Thread> carriers = new ConcurrentHashMap<>();
  private final AtomicInteger nonDaemons = new AtomicInteger();
  private final ParkEvent lastNonDaemonEnded = new ParkEvent();

  public Threads(
      ThreadContext context,
      VmOptions options,
      StackRegion stacks,
      GuestObjects objects,
      Throwables throwables) {
    this.context = context;
    this.options = options;
    this.stacks = stacks;
    this.objects = objects;
    this.throwables = throwables;
    systemGroup = objects.heap().globalHandle(Oops.NULL);
    lockThreads = context.locks().threads();
  }

  /** Runs VM code on a new guest thread that has no {@code java.lang.Thread} until it makes one. */
  public void startInternal(String name, Consumer<JavaThread> body) {
    launch(create(options.stackBytes(), false), name, body);
  }

  /** {@code Thread.start0}. */
  public void start(JavaThread self, Handle object, String name) {
    start(object, name, this::run);
  }

  /** Starts a thread whose whole life is given; it must end with {@link #terminate}. */
  public JavaThread start(Handle object, String name, Consumer<JavaThread> life) {
    long holder = objects.model().getRef(object.oop(), context.fields().holder());
    long requested = holder == Oops.NULL ? 0 : objects.get(holder, "stackSize");
    boolean daemon =
        holder == Oops.NULL
            || objects.model().getByte(holder, context.fields().holderDaemon()) != 0;
    boolean virtual = objects.klasses().of(object.oop()).name().equals(VIRTUAL_THREAD);
    JavaThread thread = create(requested > 0 ? requested : options.stackBytes(), virtual);
    bind(thread, object.oop());
    if (!daemon) {
      nonDaemons.incrementAndGet();
    }
    try {
      launch(
          thread,
          name,
          started -> {
            life.accept(started);
            if (!daemon && nonDaemons.decrementAndGet() == 0) {
              lastNonDaemonEnded.signal();
            }
          });
    } catch (OutOfMemoryError noHostThread) {
      unbind(thread, ThreadStatus.NEW);
      if (!daemon) {
        nonDaemons.decrementAndGet();
      }
      dispose(thread);
      throw cannotCreate();
    }
    return thread;
  }

  /** Makes a guest Thread object that of this thread, and alive. */
  public void bind(JavaThread thread, @Oop long object) {
    thread.threadObject = object;
    objects.store(object, context.fields().vmThread(), BasicType.LONG, thread.index() + 1L);
    thread.setStatus(ThreadStatus.RUNNABLE);
    if (!thread.isVirtual()) {
      census().threadStarted();
    }
  }

  private void unbind(JavaThread thread, ThreadStatus status) {
    if (!thread.isVirtual()) {
      census().threadEnded(thread.allocatedBytes());
    }
    thread.setStatus(status);
    objects.store(thread.threadObject, context.fields().vmThread(), BasicType.LONG, 0);
    thread.threadObject = Oops.NULL;
  }

  /** The root of the guest's thread groups, once the boot has made it. */
  public Handle systemGroup() {
    return systemGroup;
  }

  public ThreadCensus census() {
    return context.census();
  }

  /** The thread of a guest Thread object; null unless it is alive. */
  public @Nullable JavaThread of(@Oop long object) {
    long number = objects.load(object, context.fields().vmThread(), BasicType.LONG);
    // The index may have been recycled since it was read.
    return number != 0
            && lockThreads.get((int) number - 1) instanceof JavaThread thread
            && thread.threadObject == object
        ? thread
        : null;
  }

  /** Every thread that has a guest Thread object. */
  public List<JavaThread> all() {
    List<JavaThread> all = new ArrayList<>();
    for (LockThread candidate : lockThreads.all()) {
      if (candidate instanceof JavaThread thread && thread.threadObject != Oops.NULL) {
        all.add(thread);
      }
    }
    return all;
  }

  /** The threads that a guest can list: not the virtual ones, nor one that is being attached. */
  public List<JavaThread> platformThreads() {
    List<JavaThread> threads = all();
    threads.removeIf(thread -> thread.isVirtual() || !thread.isConstructed());
    return threads;
  }

  /** The host thread that runs a guest thread; null once it has ended. */
  public @Nullable Thread carrierOf(JavaThread thread) {
    return carriers.get(thread);
  }

  private JavaThread create(long stackBytes, boolean virtual) {
    StackRegion.Stack stack = stacks.allocate(guestStackBytes(stackBytes, virtual));
    if (stack == null) {
      throw cannotCreate();
    }
    JavaThread thread = new JavaThread(context, stack, virtual);
    lockThreads.add(thread);
    context.safepoints().attach(thread);
    return thread;
  }

  /** What was asked for, unless the host could not give the carrier a stack to match. */
  private static long guestStackBytes(long requested, boolean virtual) {
    long bytes =
        GUEST_STACK_SCALE * Math.clamp(requested, MINIMUM_STACK_BYTES, MAXIMUM_STACK_BYTES);
    if (virtual) {
      return Math.min(bytes, VirtualCarriers.STACK_BYTES / HOST_STACK_SCALE);
    }
    // Linux refuses one mapping that is larger than the machine's memory, even if it stays unused.
    return bytes <= MODEST_STACK_BYTES
        ? bytes
        : Math.min(bytes, MachineMemory.bytes() / 2 / HOST_STACK_SCALE);
  }

  private static GuestThrow cannotCreate() {
    return GuestThrow.outOfMemory(
        "unable to create native thread: possibly out of memory or process/resource limits"
            + " reached");
  }

  private void launch(JavaThread thread, String name, Consumer<JavaThread> body) {
    long hostStackBytes = HOST_STACK_SCALE * (thread.stack().high() - thread.stack().low());
    Runnable work = () -> carry(thread, body);
    Thread carrier =
        thread.isVirtual()
            ? VirtualCarriers.create(name, work)
            : new Thread(null, work, name, hostStackBytes, false);
    carrier.setDaemon(true);
    carriers.put(thread, carrier);
    carrier.start();
  }

  private void carry(JavaThread self, Consumer<JavaThread> body) {
    try {
      self.leaveBlocked();
      body.accept(self);
      dispose(self);
    } catch (VmHalted halted) {
      carriers.remove(self);
    } catch (VmConfigurationException refused) {
      context.safepoints().halt();
      exitCode.completeExceptionally(refused);
    } catch (RuntimeException | Error fault) {
      context.safepoints().halt();
      try {
        FaultReport.print(
            self, fault, new PrintStream(options.streams().err(), true, StandardCharsets.UTF_8));
      } finally {
        exitCode.complete(INTERNAL_FAULT);
      }
    }
  }

  private void dispose(JavaThread thread) {
    lockThreads.remove(thread);
    context.safepoints().detach(thread);
    stacks.release(thread.stack());
    carriers.remove(thread);
  }

  private void run(JavaThread self) {
    try {
      callRun(self);
    } catch (GuestThrow uncaught) {
      dispatchUncaught(self, uncaught);
    }
    terminate(self);
  }

  /** Calls the {@code run} method of the thread's guest object. */
  public void callRun(JavaThread self) {
    objects
        .core()
        .thread
        .method("run", "()V")
        .selectFor(objects.klasses().of(self.threadObject))
        .call(self, self.threadObject);
  }

  /** Hands an exception to the thread's handler; what that throws is only reported. */
  public void dispatchUncaught(JavaThread self, GuestThrow uncaught) {
    throwables.makePending(self, uncaught);
    try {
      objects
          .core()
          .thread
          .method("dispatchUncaughtException")
          .call(self, self.threadObject, self.takePendingException());
    } catch (GuestThrow fromHandler) {
      throwables.makePending(self, fromHandler);
      String type = objects.klasses().of(self.takePendingException()).externalName();
      new PrintStream(options.streams().err(), true, StandardCharsets.UTF_8)
          .println(
              "\nException: "
                  + type
                  + " thrown from the UncaughtExceptionHandler in thread \""
                  + Thread.currentThread().getName()
                  + "\"");
    }
  }

  /** Ends the life of the thread's guest object, and wakes those that join it. */
  public void terminate(JavaThread self) {
    try {
      objects.core().thread.method("exit").call(self, self.threadObject);
    } catch (GuestThrow ignored) {
      self.takePendingException();
    }
    try (HandleScope _ = self.handleScope()) {
      Handle object = self.handle(self.threadObject);
      try (HeldLock _ = new HeldLock(self, object)) {
        unbind(self, ThreadStatus.TERMINATED);
        context.locks().notify(self, object, true);
      }
    }
  }

  public void awaitNonDaemons(JavaThread self) {
    while (nonDaemons.get() > 0) {
      lastNonDaemonEnded.await(self, ParkEvent.FOREVER);
    }
  }

  /** Stops every thread for good; the caller throws the result. */
  public VmHalted halt(int code) {
    context.safepoints().halt();
    exitCode.complete(code);
    return new VmHalted();
  }

  /**
   * Halts the VM and waits for its host threads; false if one is stuck in a native call.
   *
   * @param wake cuts short a thread's system call. It is repeated, as it may come just too early
   */
  public boolean stopAll(long millis, Consumer<JavaThread> wake) {
    context.safepoints().halt();
    exitCode.complete(INTERNAL_FAULT);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    List<Thread> running = List.copyOf(carriers.values());
    running.forEach(Thread::interrupt);
    try {
      for (Thread carrier : running) {
        while (!carrier.join(WAKE_INTERVAL) && System.nanoTime() - deadline < 0) {
          carriers.keySet().forEach(wake);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return running.stream().noneMatch(Thread::isAlive);
  }

  /** Completes when the VM halts. */
  public CompletableFuture<Integer> exitCode() {
    return exitCode;
  }
}
