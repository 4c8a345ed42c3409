package dev.mortise.heap.gc;

import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;

/**
 * A pass that finds the live objects, and gives {@code java.lang.ref} its meaning. As an {@link
 * OopVisitor} it keeps an object alive. The order is HotSpot's:
 *
 * <ol>
 *   <li>Trace from the roots, setting aside each active reference whose referent is not yet known
 *       to live. A soft reference that is to be kept is traced like any other object.
 *   <li>Clear the soft and weak references whose referent was not reached.
 *   <li>Deactivate the final references whose referent was not reached, and trace those referents.
 *   <li>Clear the phantom references whose referent has still not been reached.
 * </ol>
 */
public abstract class Tracer extends ObjectScanner implements OopVisitor {
  /** Objects that are known to live and have yet to be scanned. */
  protected final AddressStack work;

  /** Answers with {@link #survivor}. */
  protected final OopVisitor survivors =
      new OopVisitor() {
        @Override
        public long visit(@Oop long oop) {
          return survivor(oop);
        }
      };

  private final AddressStack weakReferences;
  private final AddressStack finalReferences;
  private final AddressStack phantomReferences;
  private boolean discovering;

  protected Tracer(HeapContext context) {
    super(context);
    work = new AddressStack(context.memory);
    weakReferences = new AddressStack(context.memory);
    finalReferences = new AddressStack(context.memory);
    phantomReferences = new AddressStack(context.memory);
  }

  /** Returns where the object is now if it has been reached so far, and otherwise 0. */
  @Oop
  protected abstract long survivor(@Oop long oop);

  /** Scans the objects on the work list, and all that they lead to. */
  protected abstract void drain();

  /** Whether this soft reference keeps its referent alive through this collection. */
  protected abstract boolean keepsReferent(@Oop long softReference);

  /** Comes before the first root is visited. */
  protected final void startTracing() {
    refreshShapes();
    discovering = true;
  }

  /** Comes after the last root is visited. On return {@link #survivor} is final. */
  protected final void finishTracing() {
    drain();
    discovering = false;
    clearUnreached(weakReferences);
    resurrectUnreached();
    drain();
    clearUnreached(phantomReferences);
    work.trim();
  }

  @Override
  protected final boolean discover(@Oop long reference, InstanceKind kind) {
    GuestOffsets offsets = context.offsets();
    long referent = model.getRef(reference, offsets.referent());
    if (!discovering || referent == Oops.NULL || survivor(referent) != Oops.NULL) {
      return false;
    }
    if (kind == InstanceKind.FINAL_REFERENCE) {
      if (model.getRef(reference, offsets.next()) != Oops.NULL) {
        return false;
      }
      finalReferences.push(reference);
    } else if (kind == InstanceKind.PHANTOM_REFERENCE) {
      phantomReferences.push(reference);
    } else if (kind == InstanceKind.SOFT_REFERENCE && keepsReferent(reference)) {
      return false;
    } else {
      weakReferences.push(reference);
    }
    return true;
  }

  private void clearUnreached(AddressStack references) {
    while (!references.isEmpty()) {
      clearIfUnreached(references.pop());
    }
    references.trim();
  }

  private void clearIfUnreached(@Oop long reference) {
    long referent = survivingReferent(reference);
    model.putRef(reference, context.offsets().referent(), referent);
    if (referent == Oops.NULL) {
      context.references.addPending(reference, context.offsets());
    }
  }

  private void resurrectUnreached() {
    // Judge them all before reviving any: one finalizable object may be the referent of two.
    for (long i = 0; i < finalReferences.size(); i++) {
      deactivateIfUnreached(finalReferences.get(i));
    }
    while (!finalReferences.isEmpty()) {
      visitSlot(model.address(finalReferences.pop(), context.offsets().referent()));
    }
    finalReferences.trim();
  }

  private void deactivateIfUnreached(@Oop long reference) {
    if (survivingReferent(reference) == Oops.NULL) {
      model.putRef(reference, context.offsets().next(), reference);
      context.references.addPending(reference, context.offsets());
    }
  }

  @Oop
  private long survivingReferent(@Oop long reference) {
    return survivor(model.getRef(reference, context.offsets().referent()));
  }
}
