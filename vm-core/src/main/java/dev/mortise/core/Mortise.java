package dev.mortise.core;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.ProvisionException;
import dev.mortise.core.boot.MainThread;
import dev.mortise.core.boot.VmModule;
import dev.mortise.core.natives.platform.posix.WakeUp;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.HeapModule;
import dev.mortise.heap.HeapOptions;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.event.LockCounter;
import dev.mortise.sync.event.LockCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One Mortise VM. It runs one program; several may live in a process at once. */
public final class Mortise implements AutoCloseable {
  private static final long THREAD_END_MILLIS = 2000;

  private final Vm vm;
  private final LockCounter counter;
  private final MainThread main;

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
    modules.add(
        new HeapModule(
            new HeapOptions(
                options.maxHeapBytes(), options.initialHeapBytes(), options.gcStress())));
    modules.add(new SyncModule(options.lock(), options.countLocks()));
    modules.add(new VmModule(options));
    try {
      return new Mortise(Guice.createInjector(modules));
    } catch (ProvisionException | com.google.inject.CreationException e) {
      throw e.getCause() instanceof VmConfigurationException refused ? refused : e;
    }
  }

  /** The names of the built-in lock strategies. */
  public static SortedSet<String> lockNames() {
    return SyncModule.builtInNames();
  }

  /** The VM's parts, for tools that look inside it. */
  public Vm vm() {
    return vm;
  }

  /** Waits until the class library is up, or the VM has halted. */
  public void boot() {
    await(CompletableFuture.anyOf(main.booted(), vm.threads().exitCode()));
  }

  /** Runs the program until the VM halts, and returns the guest's exit code. */
  public int run(Program program) {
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
    } catch (java.util.concurrent.CompletionException e) {
      throw e.getCause() instanceof VmConfigurationException refused ? refused : e;
    }
  }

  /** What the locks have done so far; all zero unless the options ask for counting. */
  public LockCounts lockCounts() {
    return counter.counts();
  }

  /** Stops the guest if it still runs, and gives back its threads, descriptors and memory. */
  @Override
  public void close() {
    main.abandon();
    if (vm.threads().stopAll(THREAD_END_MILLIS, WakeUp::send)) {
      vm.parts().close();
      vm.locks().close();
      vm.heap().close();
    }
  }
}
