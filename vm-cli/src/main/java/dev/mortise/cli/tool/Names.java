package dev.mortise.cli.tool;

import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import java.util.Locale;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.core.runtime.Vm;
import com.google.common.base.CharMatcher;

/** What reports call a guest's threads and objects. Nothing here reaches a safepoint. */
public record Names(Vm vm) {
  /** A virtual thread need have no name, and then goes by its id. */
  public String ofThread(LockThread thread) {
    long object = ((JavaThread) thread).threadObject;
    return object == Oops.NULL ? "VM" : ofThreadObject(object);
  }

  public String ofThreadObject(@Oop long thread) {
    String name = vm.strings().toHostOrNull(vm.objects().get(thread, "name"));
    return name == null || name.isEmpty() ? "#" + vm.objects().get(thread, "tid") : name;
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
    return className.startsWith("[") ? className : className.substring(className.lastIndexOf('.') + 1);
  }

  /** A guest's text with nothing in it that a terminal would obey. */
  public static String printable(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(text, '?');
  }
}
