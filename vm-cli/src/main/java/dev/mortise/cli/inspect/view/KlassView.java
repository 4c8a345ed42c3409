package dev.mortise.cli.inspect.view;

import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Table;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import java.util.List;
import java.util.Objects;

/** A loaded class as the VM keeps it: its klass, its statics and its methods' counters. */
public record KlassView(Vm vm) {
  public String of(Klass klass) {
    Values values = new Values(vm);
    Table table = new Table("ll");
    table.add("klass id", "" + klass.id());
    table.add("super", Objects.toString(klass.superKlass(), "none"));
    table.add("interfaces", klass.interfaces());
    table.add("loader", Loader.of(klass));
    table.add("mirror", values.reference(klass.mirror()));
    table.add("prototype mark", new MarkView(vm).brief(klass.prototypeMark()));
    table.add("vtable", klass.vtable().length + " slots");
    if (klass instanceof JavaClass type) {
      table.add("state", Names.of(type.state()));
      table.add("instance size", type.instanceBytes() + " bytes");
      for (Field field : type.fields()) {
        if (field.isStatic()) {
          table.add(
              "static " + Values.typeName(field.descriptor()) + " " + field.name(),
              values.show(field.type(), vm.objects().get(type.mirror(), field))
                  + " (offset "
                  + field.offset()
                  + " in the mirror)");
        }
      }
    }
    return klass + "\n" + table;
  }

  /** Only with no compiler, when each budget has counted down from the largest int. */
  public String counters(Klass klass) {
    Table table = new Table("rrl");
    table.add("calls", "back edges", "method");
    for (Method method : klass instanceof JavaClass type ? type.methods() : List.<Method>of()) {
      RegisterCode code = FrameView.codeOf(method);
      if (code != null) {
        table.add(
            Integer.MAX_VALUE - code.cells.callBudget(),
            Integer.MAX_VALUE - code.cells.loopBudget(),
            Values.declaration(method));
      } else {
        boolean uncounted = method.isBound() || method.isNative();
        table.add(uncounted ? "-" : "0", uncounted ? "-" : "0", Values.declaration(method));
      }
    }
    return "methods of " + klass + "\n" + table;
  }
}
