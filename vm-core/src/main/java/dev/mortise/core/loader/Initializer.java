package dev.mortise.core.loader;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.Strings;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.verify.Verifier;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.VmHalted;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Links and initialises classes (JVMS 5.4 and 5.5). */
public final class Initializer {
  private static final String IN_INITIALIZER = "java/lang/ExceptionInInitializerError";

  /** What later users of a class are told about its failed initialisation. */
  private record Failure(String summary, Handle backtrace, int depth) {}

  private final GuestObjects objects;
  private final Strings strings;
  private final ClassLoaders loaders;
  private final Throwables throwables;

  // Guarded, like each change of a class's state, by this, which no thread holds across a
  // safepoint.
  private final Map<JavaClass, JavaThread> initializingThreads = new HashMap<>();
  private final Map<JavaClass, Failure> failures = new WeakHashMap<>();

  private BiConsumer<JavaThread, JavaClass> beforeClaim = (_, _) -> {};

  public Initializer(GuestObjects objects, Strings strings, ClassLoaders loaders) {
    this.objects = objects;
    this.strings = strings;
    this.loaders = loaders;
    throwables =
        new Throwables(
            objects, strings, (self, name) -> initialized(self, loaders.bootClass(self, name)));
  }

  public Throwables throwables() {
    return throwables;
  }

  /** Links the class and its supertypes; no method of a class runs before this. */
  public void link(JavaThread self, JavaClass type) {
    if (type.state() != JavaClass.State.LOADED) {
      return;
    }
    JavaClass parent = type.superClass();
    if (parent != null) {
      link(self, parent);
    }
    for (InstanceKlass superInterface : type.interfaces()) {
      link(self, (JavaClass) superInterface);
    }
    // Threads may verify one class at the same time; all come to the same verdict.
    if (!type.loader().isTrustedWith(type.name())) {
      Verifier.verify(type, name -> loaders.load(self, type.loader(), name));
      loaders.constraints().requireForOverriding(type);
    }
    synchronized (this) {
      if (type.state() == JavaClass.State.LOADED) {
        type.setState(JavaClass.State.LINKED);
      }
    }
  }

  /** Returns the class once it is initialised, or is being initialised by this very thread. */
  public JavaClass initialized(JavaThread self, JavaClass type) {
    if (!type.isInitialized() && !self.classesBeingInitialized().contains(type)) {
      link(self, type);
      beforeClaim.accept(self, type);
      if (claim(self, type)) {
        run(self, type);
      } else if (type.state() == JavaClass.State.FAILED) {
        throw failedEarlier(self, type);
      }
    }
    return type;
  }

  /** Lets a tool hold back a thread that needs a class initialised. Set before guest code runs. */
  public void beforeClaim(BiConsumer<JavaThread, JavaClass> tool) {
    beforeClaim = tool;
  }

  /** The thread that is initialising the class now, if any. */
  public synchronized @Nullable JavaThread initializerOf(JavaClass type) {
    return initializingThreads.get(type);
  }

  /** Waits out another thread's attempt; true if the work falls to this thread. */
  private boolean claim(JavaThread self, JavaClass type) {
    self.enterBlocked();
    try {
      synchronized (this) {
        while (type.state() == JavaClass.State.INITIALIZING) {
          wait();
        }
        if (type.state() != JavaClass.State.LINKED) {
          return false;
        }

        initializingThreads.put(type, self);
        type.setState(JavaClass.State.INITIALIZING);
        return true;
      }
    } catch (InterruptedException e) {
      // Only the VM's shutdown interrupts a host thread.
      throw new VmHalted();
    } finally {
      self.leaveBlocked();
    }
  }

  private void run(JavaThread self, JavaClass type) {
    JavaClass.State outcome = JavaClass.State.FAILED;
    self.classesBeingInitialized().add(type);
    try {
      assignConstants(self, type);
      JavaClass parent = type.superClass();
      if (parent != null && !type.isInterface()) {
        initialized(self, parent);
        initializeInterfacesWithCode(self, type);
      }
      runStaticInitializer(self, type);
      outcome = JavaClass.State.INITIALIZED;
    } catch (GuestThrow thrown) {
      throwables.makePending(self, thrown);
      remember(self, type);
      throw throwables.isPending(self, "java/lang/Error")
          ? GuestThrow.pending()
          : GuestThrow.wrappingPending(IN_INITIALIZER, null);
    } finally {
      self.classesBeingInitialized().remove(type);
      synchronized (this) {
        type.setState(outcome);
        initializingThreads.remove(type);
        notifyAll();
      }
    }
  }

  private void assignConstants(JavaThread self, JavaClass type) {
    ConstantPool pool = type.pool();
    for (Field field : type.fields()) {
      int index = field.isStatic() ? field.info().attributes().index("ConstantValue") : 0;
      if (index != 0) {
        long value =
            switch (field.type()) {
              case OBJECT -> strings.intern(self, pool.text(index));
              case LONG, DOUBLE -> pool.longBits(index);
              default -> pool.intBits(index);
            };
        objects.set(type.mirror(), field, value);
      }
    }
  }

  private void initializeInterfacesWithCode(JavaThread self, InstanceKlass type) {
    for (InstanceKlass superInterface : type.interfaces()) {
      initializeInterfacesWithCode(self, superInterface);
      JavaClass candidate = (JavaClass) superInterface;
      if (!candidate.isInitialized() && declaresInstanceCode(candidate)) {
        initialized(self, candidate);
      }
    }
  }

  private static boolean declaresInstanceCode(JavaClass type) {
    for (Method method : type.methods()) {
      if (!method.isAbstract() && !method.isStatic()) {
        return true;
      }
    }
    return false;
  }

  private void runStaticInitializer(JavaThread self, JavaClass type) {
    Method initializer = type.findDeclared("<clinit>", "()V");
    if (initializer != null) {
      initializer.call(self);
    }
  }

  private void remember(JavaThread self, JavaClass type) {
    long exception = self.pendingException;
    String message = strings.toHostOrNull(objects.get(exception, "detailMessage"));
    String thread =
        self.threadObject == Oops.NULL
            ? null
            : strings.toHostOrNull(objects.get(self.threadObject, "name"));
    Failure failure =
        new Failure(
            "Exception "
                + objects.klasses().of(exception).externalName()
                + (message == null ? "" : ": " + message)
                + " [in thread \""
                + thread
                + "\"]",
            type.loaderData().keep(objects.get(exception, "backtrace")),
            objects.getInt(exception, "depth"));
    synchronized (this) {
      failures.put(type, failure);
    }
  }

  private GuestThrow failedEarlier(JavaThread self, JavaClass type) {
    String message = "Could not initialize class " + type.externalName();
    Failure failure;
    synchronized (this) {
      failure = failures.get(type);
    }
    if (failure == null) {
      return GuestThrow.noClassDefinition(message);
    }
    throwables.makePending(self, GuestThrow.of(IN_INITIALIZER, failure.summary()));
    if (throwables.isPending(self, IN_INITIALIZER)) {
      objects.set(self.pendingException, "backtrace", failure.backtrace().oop());
      objects.set(self.pendingException, "depth", failure.depth());
    }
    return GuestThrow.wrappingPending("java/lang/NoClassDefFoundError", message);
  }
}
