package dev.mortise.core.explore;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.interpreter.Tiering;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.natives.lang.ThreadNatives;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Gives each schedule the program as it was before its first instruction. The program's classes
 * stay loaded and linked, which is what makes a schedule cheap, but lose their statics and are
 * initialised again at first use. This is the VM's tiering only to hear of each translation.
 */
final class FreshState implements Tiering {
  /** Their statics seed random numbers or number threads. */
  private static final List<String> RENEWED_ALWAYS =
      List.of(
          "java/util/Random",
          "java/util/SplittableRandom",
          "java/util/concurrent/ThreadLocalRandom",
          "java/lang/Math$RandomNumberGeneratorHolder",
          "java/util/concurrent/Executors$DefaultThreadFactory",
          "java/util/Timer");

  /** They hold the common pool, whose threads end with the schedule. */
  private static final List<String> RENEWED_WITH_POOL =
      List.of("java/util/concurrent/ForkJoinPool", "java/util/concurrent/CompletableFuture");

  /** What a Class object remembers that would refer to old statics, or skip an initialisation. */
  private static final List<String> MIRROR_CACHES =
      List.of(
          "cachedConstructor",
          "reflectionData",
          "enumConstants",
          "enumConstantDirectory",
          "annotationData");

  private static final long FIRST_THREAD_ID = 1000;

  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Translation(RegisterCode code, long[] unresolved) {}

  private record Saved(JavaClass holder, String field, Handle value) {}

  private final Vm vm;
  private final Collection<Translation> translations = new ConcurrentLinkedQueue<>();
  private final Set<JavaClass> used = ConcurrentHashMap.newKeySet();
  private final List<Saved> saved = new ArrayList<>();
  private volatile @Nullable Loader application;
  private boolean poolUsed;

  FreshState(Vm vm) {
    this.vm = vm;
  }

  /** Called once, after the boot. */
  void remember(JavaThread self) {
    JavaClass loader = vm.bootClass(self, "java/lang/ClassLoader");
    application = vm.loaders().of(loader.method("getSystemClassLoader").call(self));
    JavaClass system = vm.bootClass(self, "java/lang/System");
    for (String stream : List.of("in", "out", "err")) {
      save(system, stream);
    }
    // A first initialisation would draw on the seeds that the others have just renewed.
    RENEWED_ALWAYS.forEach(name -> vm.bootClass(self, name));
    save(vm.core().thread, "defaultUncaughtExceptionHandler");
  }

  private void save(JavaClass holder, String field) {
    saved.add(
        new Saved(holder, field, vm.heap().globalHandle(vm.objects().getStatic(holder, field))));
  }

  private boolean isOfApplication(JavaClass type) {
    return type.loader().equals(application) && Scope.isProgram(type);
  }

  /** Lambdas and proxies keep their statics: they are constants, and nothing would renew them. */
  boolean isRenewed(JavaClass type) {
    JavaClass parent = type.superClass();
    return isOfApplication(type)
        && !type.isHidden()
        && (parent == null || !parent.name().equals("java/lang/reflect/Proxy"));
  }

  void initializing(JavaClass type) {
    if (isRenewed(type)) {
      used.add(type);
    }
  }

  void starting(Klass threadType) {
    poolUsed |= threadType.name().startsWith("java/util/concurrent/");
  }

  /** Called between schedules, when none of the program's threads is alive. */
  void renew(JavaThread self) {
    for (Translation each : translations) {
      each.code.unquicken(each.unresolved);
      forgetSwitches(each.code);
    }
    used.forEach(this::uninitialize);
    used.clear();
    for (Saved each : saved) {
      vm.objects().setStatic(each.holder, each.field, each.value.oop());
    }
    RENEWED_ALWAYS.forEach(name -> initializeAgain(self, name));
    if (poolUsed) {
      RENEWED_WITH_POOL.forEach(name -> initializeAgain(self, name));
      poolUsed = false;
    }
    vm.objects().setStatic(vm.bootClass(self, "java/lang/Thread$ThreadNumbering"), "next", 0);
    Memory.UNSAFE.putLong(vm.part(ThreadNatives.class).getNextThreadIdOffset(), FIRST_THREAD_ID);
  }

  /** The call site of a pattern switch remembers the enum constants that it has compared with. */
  private static void forgetSwitches(RegisterCode code) {
    JavaClass holder = code.method.holder();
    for (int pc = 0; pc < code.links.length; pc++) {
      if (code.links[pc] instanceof CallLink call
          && call.opcode == Opcodes.INVOKEDYNAMIC
          && call.appendix != null
          && holder.pool().memberName(call.poolIndex).equals("enumSwitch")) {
        call.appendix = null;
        holder.resolvedCallSites().remove(code.method.index() << Character.SIZE | code.bci(pc));
      }
    }
  }

  private void uninitialize(JavaClass type) {
    for (Field field : type.fields()) {
      if (field.isStatic()) {
        vm.objects().set(type.mirror(), field, 0);
      }
    }
    for (String cache : MIRROR_CACHES) {
      vm.objects().set(type.mirror(), cache, Oops.NULL);
    }
    type.setState(JavaClass.State.LINKED);
  }

  private void initializeAgain(JavaThread self, String name) {
    vm.bootClass(self, name).method("<clinit>").call(self);
  }

  @Override
  public void translated(RegisterCode code) {
    NONE.translated(code);
    if (isOfApplication(code.method.holder())) {
      translations.add(new Translation(code, code.words.clone()));
    }
  }

  @Override
  public void callsAreHot(JavaThread self, RegisterCode code) {
    NONE.callsAreHot(self, code);
  }

  @Override
  public @Nullable Entry loopIsHot(JavaThread self, RegisterCode code, int target) {
    return NONE.loopIsHot(self, code, target);
  }
}
