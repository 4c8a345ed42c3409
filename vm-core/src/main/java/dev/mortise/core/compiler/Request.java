package dev.mortise.core.compiler;

import dev.mortise.core.meta.Method;

/** A wish for a method's code, or for code that takes over its loop at {@code start}. */
record Request(MethodHistory history, int start, boolean entersLoop) {
  @Override
  public String toString() {
    Method method = history.code.method;
    String name = method.holder().externalName() + "." + method.name();
    return entersLoop ? name + " @" + history.code.bci(start) : name;
  }
}
