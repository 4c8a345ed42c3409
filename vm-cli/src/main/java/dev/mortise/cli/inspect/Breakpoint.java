package dev.mortise.cli.inspect;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.tool.ClassFilter;
import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.meta.Method;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source line at which to stop, in a class or in those nested in it. */
record Breakpoint(String text, ClassFilter classes, int line) {
  private static final Pattern FORM = Pattern.compile("(.+?)(?:\\.java)?:(\\d{1,9})");

  static Breakpoint parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw LaunchException.usage("--at needs Class:line, not '" + text + "'");
    }
    return new Breakpoint(
        text,
        ClassFilter.of(List.of(form.group(1), form.group(1) + "$*")),
        Integer.parseInt(form.group(2)));
  }

  /** The line's first instruction in this method, or -1. */
  int bciIn(Method method) {
    String source = method.holder().file().attributes().text("SourceFile");
    if (classes.accepts(method.holder().externalName()) || text.equals(source + ":" + line)) {
      Bytecode bytecode = method.bytecode();
      for (int bci = 0; bci < bytecode.length(); bci = bytecode.next(bci)) {
        if (bytecode.line(bci) == line) {
          return bci;
        }
      }
    }
    return -1;
  }
}
