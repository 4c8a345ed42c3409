package dev.mortise.core.meta;

/** Gives a method its entry, at its first call. */
public interface MethodBinder {
  /** Must not reach a safepoint. */
  Entry bind(Method method);
}
