package dev.mortise.cli.inspect.view;

import dev.mortise.cli.tool.Table;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A class's vtable and itables. */
public final class DispatchView {
  private DispatchView() {}

  public static String of(Klass klass) {
    if (klass instanceof JavaClass type && type.isInterface()) {
      Table table = new Table("rl");
      dispatched(type)
          .forEach(method -> table.add(method.tableIndex(), Values.declaration(method)));
      return klass
          + " is an interface; each class that implements it has an itable with these entries\n"
          + table;
    }
    KlassMethod[] vtable = klass.vtable();
    Table table = new Table("rlll");
    table.add("slot", "method", "runs in", "");
    for (int slot = 0; slot < vtable.length; slot++) {
      table.add(slot, Values.declaration(vtable[slot]), owner(vtable[slot]), history(klass, slot));
    }
    StringBuilder text =
        new StringBuilder("vtable of " + klass + ": " + vtable.length + " slots\n" + table);
    if (klass instanceof JavaClass type) {
      type.allInterfaces().forEach(each -> text.append(itable(type, (JavaClass) each)));
    }
    return text.toString();
  }

  /** Whether the slot is new or inherited, and whose methods have stood in it before. */
  private static String history(Klass klass, int slot) {
    Set<KlassMethod> earlier = new LinkedHashSet<>();
    for (Klass parent = klass.superKlass();
        parent != null && slot < parent.vtable().length;
        parent = parent.superKlass()) {
      earlier.add(parent.vtable()[slot]);
    }
    boolean inherited = earlier.remove(klass.vtable()[slot]);
    if (earlier.isEmpty()) {
      return inherited ? "inherited" : "new";
    }
    return (inherited ? "inherited; overrides " : "overrides ")
        + earlier.stream()
            .map(method -> method.holder().externalName())
            .collect(Collectors.joining(", "));
  }

  private static String itable(JavaClass type, JavaClass anInterface) {
    Table table = new Table("rll");
    List<Method> methods = dispatched(anInterface);
    for (Method method : methods) {
      KlassMethod selected = type.itableEntry(method);
      table.add(
          method.tableIndex(),
          Values.declaration(method),
          selected == null ? "(none: a call fails)" : owner(selected));
    }
    return "itable for " + anInterface + (methods.isEmpty() ? ": empty\n" : "\n" + table);
  }

  private static List<Method> dispatched(JavaClass anInterface) {
    return anInterface.methods().stream().filter(method -> method.tableIndex() >= 0).toList();
  }

  private static String owner(KlassMethod method) {
    return method.holder().externalName()
        + (method.isAbstract() ? " (abstract)" : method.holder().isInterface() ? " (default)" : "");
  }
}
