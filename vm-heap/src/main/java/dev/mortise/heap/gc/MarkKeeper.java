package dev.mortise.heap.gc;

import dev.mortise.heap.oop.OopVisitor;

/**
 * What a collector needs from whoever owns the mark word's lock bits. Collectors keep every mark
 * intact, so there is nothing to save or restore. Every call is made with the world stopped.
 */
public interface MarkKeeper {
  /** No object has moved yet, so objects and their marks may be read and written. */
  void beforeCollection(boolean full);

  /** Returns the address of the word that holds this mark's age, or 0 if the mark itself does. */
  long displacedMarkAddress(long mark);

  /**
   * Offers each object that is referred to weakly, once. The visitor returns the new address, or 0
   * for a dead object. Neither address may be used to read an object until the collection is over.
   */
  void sweep(OopVisitor survivors, boolean full);

  /** Every object is at its new address. */
  void afterCollection(boolean full);
}
