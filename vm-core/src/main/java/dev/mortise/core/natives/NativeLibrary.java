package dev.mortise.core.natives;

import java.util.Map;

/** A group of natives. Bound as a Guice multibinding. */
public interface NativeLibrary {
  /**
   * By guest class, in internal form: the public host class with its {@link Native} methods. For
   * instance methods there is one object a VM, as {@code Vm.part} makes it.
   */
  Map<String, Class<?>> classes();
}
