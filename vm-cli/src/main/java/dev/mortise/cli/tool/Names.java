package dev.mortise.cli.tool;

import com.google.common.base.CharMatcher;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.LockThread;
import java.util.Locale;

/** What reports call a guest's threads and objects. Nothing here reaches a safepoint. */
public record Names(Vm vm) {
  /** A virtual thread need have no name, and then goes by its id. */
  public String ofThread(LockThread thread) {
    long object = ((JavaThread) thread).threadObject;
    if (object == Oops.NULL) { // it is ending, or is the VM's own
      Thread carrier = vm.threads().carrierOf((JavaThread) thread);
      return carrier == null ? "" : carrier.getName();
    }
    String name = vm.strings().toHostOrNull(vm.objects().get(object, "name"));
    return name == null || name.isEmpty() ? "#" + vm.objects().get(object, "tid") : name;
  }

  /** The class of an object; a mirror also says which class it stands for. */
  public String ofClassOf(@Oop long object) {
    Klass klass = vm.klasses().of(object);
    return klass.equals(vm.core().classClass)
        ? "java.lang.Class for " + vm.objects().mirrored(object).externalName()
        : klass.externalName();
  }

  /** An operation or a cause, as a report spells it. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** A class name without its package. */
  public static String brief(String className) {
    return className.startsWith("[")
        ? className
        : className.substring(className.lastIndexOf('.') + 1);
  }

  /** A guest's text with nothing in it that a terminal would obey. */
  public static String printable(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, '?');
  }
}
