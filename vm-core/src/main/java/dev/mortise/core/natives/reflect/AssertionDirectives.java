package dev.mortise.core.natives.reflect;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.Loader;
import dev.mortise.core.natives.Native;
import dev.mortise.core.options.AssertionSwitch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the {@code -ea} and {@code -da} options mean for each class. */
public record AssertionDirectives(Vm vm) {
  private static final String AND_BELOW = "...";

  /** A class's own switch wins, then that of the nearest package, then the default. */
  boolean areEnabledIn(Klass klass) {
    Map<String, Boolean> switches = switches();
    String name = klass.externalName();
    Boolean enabled = switches.get(name);
    if (enabled == null && name.indexOf('.') < 0) {
      enabled = switches.get(AND_BELOW);
    }
    for (int dot = name.lastIndexOf('.');
        enabled == null && dot > 0;
        dot = name.lastIndexOf('.', dot - 1)) {
      enabled = switches.get(name.substring(0, dot) + AND_BELOW);
    }
    if (enabled != null) {
      return enabled;
    }
    return Loader.of(klass).isBoot()
        ? vm.options().systemAssertions()
        : switches.getOrDefault("", false);
  }

  private Map<String, Boolean> switches() {
    Map<String, Boolean> switches = new HashMap<>();
    for (AssertionSwitch option : vm.options().assertions()) {
      switches.put(option.target(), option.enabled());
    }
    return switches;
  }

  @Native
  public @Oop long retrieveDirectives(JavaThread self) {
    Map<String, Boolean> classes = new LinkedHashMap<>();
    Map<String, Boolean> packages = new LinkedHashMap<>();
    for (AssertionSwitch option : vm.options().assertions()) {
      String target = option.target();
      if (target.endsWith(AND_BELOW)) {
        packages.put(target.substring(0, target.length() - AND_BELOW.length()), option.enabled());
      } else if (!target.isEmpty()) {
        classes.put(target, option.enabled());
      }
    }
    Handle directives =
        vm.construct(self, vm.bootClass(self, "java/lang/AssertionStatusDirectives"), "()V");
    store(self, directives, classes, "classes", "classEnabled");
    store(self, directives, packages, "packages", "packageEnabled");
    vm.objects().set(directives.oop(), "deflt", switches().getOrDefault("", false) ? 1 : 0);
    return directives.oop();
  }

  private void store(
      JavaThread self,
      Handle directives,
      Map<String, Boolean> switches,
      String namesField,
      String flagsField) {
    long names = vm.newStringArray(self, List.copyOf(switches.keySet()));
    vm.objects().set(directives.oop(), namesField, names);
    long flags = vm.objects().newArray(self, BasicType.BOOLEAN, switches.size());
    int index = 0;
    for (boolean enabled : switches.values()) {
      UNSAFE.putBoolean(
          null, vm.model().elementAddress(flags, BasicType.BOOLEAN, index++), enabled);
    }
    vm.objects().set(directives.oop(), flagsField, flags);
  }
}
