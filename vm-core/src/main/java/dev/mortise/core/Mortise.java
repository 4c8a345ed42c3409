package dev.mortise.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.ProvisionException;
import com.google.inject.spi.Message;
import dev.mortise.core.boot.MainThread;
import dev.mortise.core.boot.VmModule;
import dev.mortise.core.natives.platform.posix.WakeUp;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.plugin.Plugins;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.HeapModule;
import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.Layouts;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.event.LockCounter;
import dev.mortise.sync.event.LockCounts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One Mortise VM, of which several may live in a process at once. It takes any number of
 * {@linkplain #call calls}, then at most one {@linkplain #run program}, and must be {@linkplain
 * #close closed}. Any thread may use it.
 *
 * {@snippet :
 * VmOptions options = VmOptions.builder().lock("lightweight").classPath(Path.of("app.jar")).build();
 * try (Mortise vm = Mortise.create(options)) {
 *   long total = (Long) vm.call("app.Bank", "transfer", "savings", 100);
 *   int exitCode = vm.run(Program.ofClass("app.Main", "--verbose"));
 * }
 * }
 */
public final class Mortise implements AutoCloseable {
  private static final long THREAD_END_MILLIS = 2000;

  private final Vm vm;
  private final LockCounter counter;
  private final MainThread main;
  private volatile boolean closed;
  private boolean released;

  private Mortise(Injector injector) {
    vm = injector.getInstance(Vm.class);
    counter = injector.getInstance(LockCounter.class);
    main = new MainThread(vm);
  }

  /**
   * Creates a VM and starts to boot it.
   *
   * @param extra Guice modules that add strategies, natives or listeners
   * @throws VmConfigurationException if the options cannot be honoured
   */
  public static Mortise create(VmOptions options, com.google.inject.Module... extra) {
    if (!System.getProperty("os.name").equals("Linux")) {
      throw new VmConfigurationException(
          "Mortise runs on Linux only, and this is " + System.getProperty("os.name"));
    }
    List<com.google.inject.Module> modules = new ArrayList<>(List.of(extra));
    HeapModule heap =
        new HeapModule(
            new HeapOptions(
                options.maxHeapBytes(),
                options.initialHeapBytes(),
                options.gcStress(),
                Layouts.named(options.header(), options.references())),
            options.collector());
    modules.add(heap);
    modules.add(new SyncModule(options.lock(), options.countLocks()));
    modules.add(new VmModule(options));
    try {
      return new Mortise(Guice.createInjector(modules));
    } catch (ProvisionException e) {
      heap.abandon();
      throw refusal(e, e.getErrorMessages(), extra.length > 0);
    } catch (CreationException e) {
      heap.abandon();
      throw refusal(e, e.getErrorMessages(), extra.length > 0);
    }
  }

  private static RuntimeException refusal(
      RuntimeException fault, Collection<Message> errors, boolean extended) {
    if (fault.getCause() instanceof VmConfigurationException refused) {
      return refused;
    }
    return extended ? Plugins.refusal(errors) : fault;
  }

  /** The names of the built-in lock strategies. */
  public static SortedSet<String> lockNames() {
    return SyncModule.builtInNames();
  }

  /** The VM's parts, for tools that look inside it. They are not a stable API. */
  public Vm vm() {
    return vm;
  }

  /** Waits until the class library is up, or the VM has halted. */
  public void boot() {
    await(CompletableFuture.anyOf(main.booted(), vm.threads().exitCode()));
  }

  /**
   * Calls a static method on the guest's main thread, after any earlier calls, and waits for it.
   * Its parameters and result are primitives or strings; overloads are chosen as Java does.
   *
   * @param className the binary name of a class that the guest's system class loader can find
   * @param arguments boxed primitives, strings or nulls
   * @return the boxed primitive or the string; null for {@code void}
   * @throws GuestException if loading the class, initialising it or the method throws
   * @throws GuestExitException if the guest exits instead of returning, or has done so
   * @throws IllegalArgumentException if no one method fits
   * @throws IllegalStateException if the VM has been given its program, or is closed
   */
  @CanIgnoreReturnValue
  public @Nullable Object call(String className, String methodName, @Nullable Object... arguments) {
    requireOpen();
    StaticCall call = new StaticCall(vm, className, methodName, arguments);
    if (!main.submit(call)) {
      throw new IllegalStateException("the guest's main thread has been given its program");
    }
    await(CompletableFuture.anyOf(call.ended(), vm.threads().exitCode()));
    if (call.ended().isDone()) {
      return call.result();
    }
    requireOpen();
    throw new GuestExitException(await(vm.threads().exitCode()));
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the VM is closed");
    }
  }

  /**
   * Runs the program as {@code java} does, until the guest exits, which ends only this VM.
   *
   * @return the guest's exit code; 134 if the VM fails, or is closed meanwhile
   * @throws IllegalStateException if the VM has had a program, or is closed
   */
  public int run(Program program) {
    requireOpen();
    if (!main.launch(program)) {
      throw new IllegalStateException("a VM runs only one program");
    }
    return await(vm.threads().exitCode());
  }

  /** Starts a tool's code on the main thread, in the place of a program, and does not wait. */
  public void launch(Consumer<JavaThread> tool) {
    if (!main.launch(tool)) {
      throw new IllegalStateException("a VM runs only one program");
    }
  }

  private static <T> T await(CompletableFuture<T> outcome) {
    try {
      return outcome.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof VmConfigurationException refused ? refused : e;
    }
  }

  /** What the locks have done so far; all zero unless the options ask for counting. */
  public LockCounts lockCounts() {
    return counter.counts();
  }

  /**
   * Stops the guest if it still runs, without its shutdown hooks, and gives back its threads,
   * descriptors and memory. They stay if a thread is stuck in foreign code or in a host stream,
   * since it might still use them; closing again tries again.
   */
  @Override
  public synchronized void close() {
    closed = true;
    if (!released && vm.threads().stopAll(THREAD_END_MILLIS, WakeUp::send)) {
      released = true;
      vm.parts().close();
      vm.locks().close();
      vm.heap().close();
    }
  }
}
