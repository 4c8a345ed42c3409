package dev.mortise.heap.oop;

/** Is shown references. Callers skip nulls, offer each slot once a pass and store the result. */
@FunctionalInterface
public interface OopVisitor {
  /** Returns the object's new address. */
  @Oop
  long visit(@Oop long oop);
}
