package dev.mortise.cli.tool;

import dev.mortise.core.meta.Method;

/** A place in a program. It holds only names, so it outlives its class; line -1 is unknown. */
public record Site(String className, String method, int line) {
  /** Where a thread stands when it runs no guest method, as it ends. */
  public static final Site VM = new Site("java.lang.Thread", "<end>", -1);

  public static Site of(Method method, int bci) {
    return new Site(method.holder().externalName(), method.name(), Math.max(-1, method.line(bci)));
  }

  /** With no package: {@code Queue.take:57}. */
  public String brief() {
    return Names.brief(className) + place();
  }

  @Override
  public String toString() {
    return className + place();
  }

  private String place() {
    return "." + method + (line < 0 ? "" : ":" + line);
  }
}
