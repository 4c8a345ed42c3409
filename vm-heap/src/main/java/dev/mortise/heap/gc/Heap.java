package dev.mortise.heap.gc;

import dev.mortise.heap.gc.CollectionEvent.Cause;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.Shape;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.Mutator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The guest heap. A {@code tryAllocate} method never reaches a safepoint; an {@code allocate}
 * method may collect, and returns 0 only when the heap is exhausted. New objects are zeroed.
 */
public final class Heap implements AutoCloseable {
  private static final long CLOSE_TIMEOUT_MILLIS = 2_000;

  private final HeapContext context;
  private final ObjectModel model;
  private final Collector collector;
  private final Allocator allocator;
  private final Pauses pauses;
  private final SlowAllocator slowAllocator;
  private @Nullable HeapWalker walker;

  public Heap(HeapContext context, Collector collector, int gcStress) {
    this.context = context;
    this.collector = collector;
    model = context.model;
    allocator = new Allocator(model, context.klasses.space());
    pauses = new Pauses(context, collector, gcStress > 0);
    slowAllocator = new SlowAllocator(collector, pauses, gcStress);
  }

  /** Comes before the first mirror, class loader or reference object is allocated. */
  public void setOffsets(GuestOffsets offsets) {
    context.setOffsets(offsets);
  }

  public Allocator allocator() {
    return allocator;
  }

  @Oop
  public long tryAllocateInstance(Mutator self, int klassId, int bytes) {
    return allocator.tryAllocateInstance(self, klassId, bytes);
  }

  @Oop
  public long tryAllocateArray(Mutator self, int klassId, BasicType elementType, int length) {
    return allocator.tryAllocateArray(self, klassId, elementType, length);
  }

  @Oop
  public long allocateInstance(Mutator self, InstanceKlass klass) {
    return allocateInstance(self, klass, klass.instanceBytes());
  }

  @Oop
  private long allocateInstance(Mutator self, InstanceKlass klass, long bytes) {
    int id = registeredId(klass);
    long body = slowAllocator.allocate(self, bytes);
    return body == 0 ? Oops.NULL : initialize(self, body, id);
  }

  @Oop
  private long initialize(Mutator self, long body, int klassId) {
    if (allocator.lacksHandle(self)) {
      context.memory.handles().refill(self);
    }
    return allocator.initialize(self, body, klassId);
  }

  @Oop
  public long allocateArray(Mutator self, ArrayKlass klass, int length) {
    if (length < 0) {
      throw new IllegalArgumentException("Negative array length " + length);
    }
    int id = registeredId(klass);
    long bytes = model.arrayBytes(model.bytesOf(klass.elementType()), length);
    long body = slowAllocator.allocate(self, bytes);
    if (body == 0) {
      return Oops.NULL;
    }
    model.initializeLength(body, length);
    return initialize(self, body, id);
  }

  /** Allocates the {@code Class} object of a registered klass, with room for its statics. */
  @Oop
  public long allocateMirror(Mutator self, InstanceKlass classKlass, Klass mirrored) {
    int mirroredId = registeredId(mirrored);
    long staticBytes = context.klasses.shapes()[mirroredId].staticBytes;
    long oop = allocateInstance(self, classKlass, classKlass.instanceBytes() + staticBytes);
    if (oop != Oops.NULL) {
      model.putInt(oop, context.offsets().mirrorKlassId(), mirroredId);
    }
    return oop;
  }

  private static int registeredId(Klass klass) {
    if (klass.id() == 0) {
      throw new IllegalStateException(klass + " is not registered");
    }
    return klass.id();
  }

  public long sizeOf(@Oop long oop) {
    return context.sizeOf(oop, shapeOf(oop));
  }

  /** Copies the fields or elements of one object into another of the same klass and size. */
  public void copyBody(@Oop long from, @Oop long to) {
    long bytes = sizeOf(from);
    model.copyAllButHeader(from, to, bytes);
    if (!shapeOf(from).isLeaf) {
      model.markCards(model.body(to), bytes);
    }
  }

  private Shape shapeOf(@Oop long oop) {
    return context.klasses.shapes()[model.klassId(oop)];
  }

  /** Collects the whole heap, as {@code System.gc} does. */
  public void collect(Mutator self) {
    pauses.collect(self, Cause.REQUEST, true);
  }

  /** Collects as little as the collector can. */
  public void collectYoung(Mutator self) {
    pauses.collect(self, Cause.REQUEST, false);
  }

  /** Checks all reachable objects, and throws {@link IllegalStateException} at the first fault. */
  public void verify(Mutator self) {
    context.safepoints.stopTheWorld(self, pauses::verify);
  }

  /** Shows the action each object that the roots reach. The world must be stopped. */
  public void forEachReachable(LongConsumer action) {
    if (walker == null) {
      walker = new HeapWalker(context);
    }
    walker.walk(action);
  }

  /** Returns a root that lasts until it is {@linkplain #release released}. */
  public Handle globalHandle(@Oop long oop) {
    return context.globalHandles.create(oop);
  }

  /** Returns a handle that keeps nothing alive, and reads 0 once its object is gone for good. */
  public Handle weakHandle(@Oop long oop) {
    return context.weakHandles.create(oop);
  }

  /** Gives back a global or a weak handle. */
  public void release(Handle handle) {
    if (!context.globalHandles.release(handle) && !context.weakHandles.release(handle)) {
      throw new IllegalArgumentException("Not a global or weak handle, or released twice");
    }
  }

  public References references() {
    return context.references;
  }

  /** The listener runs at the end of each pause. The world is stopped; it must not allocate. */
  public void onCollection(Consumer<CollectionEvent> listener) {
    pauses.listeners.add(listener);
  }

  public long maxBytes() {
    return collector.maxBytes();
  }

  public long committedBytes() {
    return collector.committedBytes();
  }

  public long usedBytes() {
    return collector.usedBytes();
  }

  public List<SpaceUsage> spaces() {
    return collector.spaces();
  }

  public long youngCollections() {
    return pauses.young.count.get();
  }

  public long youngCollectionNanos() {
    return pauses.young.nanos.get();
  }

  public long fullCollections() {
    return pauses.full.count.get();
  }

  public long fullCollectionNanos() {
    return pauses.full.nanos.get();
  }

  /**
   * Halts the other threads and gives back all native memory: objects, klass records and stacks. If
   * a thread will not stop, the memory stays, since unmapping it would crash the host.
   */
  @Override
  public void close() {
    context.safepoints.halt();
    context.references.close();
    if (context.safepoints.awaitOthersStopped(CLOSE_TIMEOUT_MILLIS)) {
      context.memory.reservations().close();
    }
  }
}
