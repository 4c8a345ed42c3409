package dev.mortise.heap.klass;

/** What the collector must know about an instance beyond its fields. Subclasses inherit it. */
public enum InstanceKind {
  PLAIN,
  MIRROR,
  CLASS_LOADER,
  SOFT_REFERENCE,
  WEAK_REFERENCE,
  FINAL_REFERENCE,
  PHANTOM_REFERENCE;

  public boolean isReference() {
    return compareTo(SOFT_REFERENCE) >= 0;
  }
}
