package dev.mortise.core.loader;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.Strings;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import org.jspecify.annotations.Nullable;

/** Turns a described {@link GuestThrow} into a guest object. The thread must be anchored. */
public final class Throwables {
  /** Gives an initialised boot class. */
  interface BootClasses {
    JavaClass get(JavaThread self, String name);
  }

  private final GuestObjects objects;
  private final Strings strings;
  private final BootClasses bootClasses;
  private final Backtraces backtraces;
  private @Nullable Handle spareOutOfMemory;

  Throwables(GuestObjects objects, Strings strings, BootClasses bootClasses) {
    this.objects = objects;
    this.strings = strings;
    this.bootClasses = bootClasses;
    backtraces = new Backtraces(objects);
  }

  public Backtraces backtraces() {
    return backtraces;
  }

  /** Prepares, while there is room, for running out of heap and out of stack. */
  public void prepareForExhaustion(JavaThread self) {
    bootClasses.get(self, GuestThrow.STACK_OVERFLOW);
    spareOutOfMemory = objects.heap().globalHandle(Oops.NULL);
    long error = withoutConstructor(self, GuestThrow.OUT_OF_MEMORY, "Java heap space");
    // Null fields make a throwable immutable, which this shared one must be.
    objects.set(error, "stackTrace", Oops.NULL);
    objects.set(error, "cause", Oops.NULL);
    spareOutOfMemory.set(error);
  }

  /** Leaves the exception, or the error that making it ran into, pending on the thread. */
  public void makePending(JavaThread self, GuestThrow thrown) {
    String className = thrown.className();
    if (className == null) {
      return;
    }
    try (HandleScope _ = self.handleScope()) {
      long earlier = self.takePendingException();
      Handle cause = self.handle(thrown.isCausedByPending() ? earlier : Oops.NULL);
      self.pendingException =
          isExhaustion(className)
              ? exhaustion(self, className, thrown.getMessage())
              : construct(self, className, thrown.getMessage(), cause);
    } catch (GuestThrow failure) {
      makePending(self, failure);
    }
  }

  /** Swallows an exception and returns it, unless it says that the VM has run out of something. */
  public @Oop long discardUnlessFatal(JavaThread self, GuestThrow thrown) {
    makePending(self, thrown);
    if (isPending(self, "java/lang/VirtualMachineError")) {
      throw GuestThrow.pending();
    }
    return self.takePendingException();
  }

  /** The class and the message, as {@code toString} gives them by default. */
  public String describe(@Oop long throwable) {
    String message = messageOf(throwable);
    return objects.klasses().of(throwable).externalName() + (message == null ? "" : ": " + message);
  }

  private @Nullable String messageOf(@Oop long throwable) {
    long message = objects.get(throwable, "detailMessage");
    return message == Oops.NULL ? null : strings.toHost(message);
  }

  /** Throws an error once more: a copy with the present stack trace, if its class is the JDK's. */
  public GuestThrow again(JavaThread self, @Oop long error, boolean withCause) {
    Klass type = objects.klasses().of(error);
    if (!Loader.of(type).isBoot()) {
      return self.raise(error);
    }
    long cause = objects.get(error, "cause");
    self.pendingException = withCause && cause != error ? cause : Oops.NULL;
    return GuestThrow.wrappingPending(type.name(), messageOf(error));
  }

  /** Whether the pending exception is an instance of that boot class. */
  public boolean isPending(JavaThread self, String className) {
    Klass type = objects.klasses().of(self.pendingException);
    while (type != null && !type.name().equals(className)) {
      type = type.superKlass();
    }
    return type != null;
  }

  private static boolean isExhaustion(String className) {
    return className.equals(GuestThrow.STACK_OVERFLOW)
        || className.equals(GuestThrow.OUT_OF_MEMORY);
  }

  private @Oop long construct(
      JavaThread self, String className, @Nullable String message, Handle cause) {
    JavaClass type = bootClasses.get(self, className);
    Handle text = self.handle(strings.create(self, message));
    Handle exception = self.handle(objects.newInstance(self, type));
    Method withCause = type.findDeclared("<init>", "(Ljava/lang/Throwable;)V");
    if (message == null && cause.oop() != Oops.NULL && withCause != null) {
      withCause.call(self, exception.oop(), cause.oop());
      return exception.oop();
    }
    if (message == null) {
      type.method("<init>", "()V").call(self, exception.oop());
    } else {
      type.method("<init>", "(Ljava/lang/String;)V").call(self, exception.oop(), text.oop());
    }
    if (cause.oop() != Oops.NULL) {
      objects.set(exception.oop(), "cause", cause.oop());
    }
    return exception.oop();
  }

  /** Runs no guest code, as there may be no stack for it, and makes do without a heap. */
  private @Oop long exhaustion(JavaThread self, String className, @Nullable String message) {
    Handle spare = spareOutOfMemory;
    if (spare == null || spare.oop() == Oops.NULL) {
      throw new VmConfigurationException("the heap or the stack is too small to start the VM");
    }
    try {
      Handle error = self.handle(withoutConstructor(self, className, message));
      backtraces.fillIn(self, error);
      return error.oop();
    } catch (GuestThrow noRoom) {
      return spare.oop();
    }
  }

  private @Oop long withoutConstructor(
      JavaThread self, String className, @Nullable String message) {
    JavaClass type = bootClasses.get(self, className);
    Handle text = self.handle(strings.create(self, message));
    long error = objects.newInstance(self, type);
    JavaClass throwable = objects.core().throwable;
    objects.set(error, "detailMessage", text.oop());
    objects.set(error, "cause", error);
    objects.set(error, "stackTrace", objects.getStatic(throwable, "UNASSIGNED_STACK"));
    // Its list of suppressed exceptions stays null, so it takes none, as on HotSpot.
    return error;
  }
}
