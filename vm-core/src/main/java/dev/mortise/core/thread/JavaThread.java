package dev.mortise.core.thread;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The VM's side of a guest thread. */
public final class JavaThread extends LockThread {
  /** Room above the limit for outgoing arguments and native frames, which are not checked. */
  public static final int STACK_SLACK_BYTES = 8 * 1024;

  /**
   * Where the next frame would start; the slot there holds the site of the newest frame. Guest code
   * sets it ("anchors") before it calls into the VM, and it is stale while guest code runs.
   */
  public long top;

  /** The exception in flight, between a throw and its catch. */
  public @Oop long pendingException;

  /** This thread's {@code java.lang.Thread}. */
  public @Oop long threadObject;

  public @Oop long scopedValueCache;

  /** The kernel's id of the host thread that made the last blocking call, or zero before any. */
  public volatile long kernelThread;

  private final ThreadContext context;
  private final boolean virtual;
  private final Waits waits;
  private final ParkEvent parkPermit = new ParkEvent();
  private final ParkEvent sleepEvent = new ParkEvent();
  private final List<Object> classesBeingDefined = new ArrayList<>();
  private final Set<Klass> classesBeingInitialized = new HashSet<>();

  private int handedBackPosition = -1;

  public JavaThread(ThreadContext context, StackRegion.Stack stack, boolean virtual) {
    super(context.safepoints(), stack);
    this.context = context;
    this.virtual = virtual;
    waits = new Waits(context.census());
    top = stack.low();
    UNSAFE.putLong(top, Frame.NO_SITE);
    setStackLimit(framesLimit() - STACK_SLACK_BYTES);
  }

  public ThreadContext context() {
    return context;
  }

  public boolean isVirtual() {
    return virtual;
  }

  public Waits waits() {
    return waits;
  }

  /** Makes the stack walkable, with the newest frame ending at {@code frameEnd}. */
  public void anchor(long frameEnd, long site) {
    UNSAFE.putLong(frameEnd, site);
    top = frameEnd;
  }

  /** Pushes a frame for the VM's own use and returns its start, to which the caller resets top. */
  public long pushScratchFrame() {
    long fp = top;
    anchor(fp + Frame.MINIMUM_BYTES, context.shapes().scratchSite());
    return fp;
  }

  /**
   * Compiled code that took over a loop returns this to make the interpreter carry on at a
   * position.
   */
  public long handBack(int position) {
    handedBackPosition = position;
    return 0;
  }

  /** The position, or -1 if the compiled code has finished the method. */
  public int takeHandedBackPosition() {
    int position = handedBackPosition;
    handedBackPosition = -1;
    return position;
  }

  /** Makes the exception pending; the caller throws the result. */
  public GuestThrow raise(@Oop long exception) {
    pendingException = exception;
    return GuestThrow.pending();
  }

  public @Oop long takePendingException() {
    long exception = pendingException;
    pendingException = Oops.NULL;
    return exception;
  }

  /**
   * The permit of {@code LockSupport.park}, apart from that of monitors so neither eats the other.
   */
  public ParkEvent parkPermit() {
    return parkPermit;
  }

  public ParkEvent sleepEvent() {
    return sleepEvent;
  }

  /** The loader's record of the definitions that this thread has begun, to detect circularity. */
  public List<Object> classesBeingDefined() {
    return classesBeingDefined;
  }

  /** The classes whose static initialisers this thread is running, and so may already use. */
  public Set<Klass> classesBeingInitialized() {
    return classesBeingInitialized;
  }

  /** Wakes the thread from whatever it waits for, after its interrupt flag was set. */
  public void interrupt() {
    sleepEvent.signal();
    parkPermit.signal();
    wakeForInterrupt();
  }

  @Override
  public boolean isInterrupted() {
    return threadObject != Oops.NULL && UNSAFE.getBooleanVolatile(null, interruptFlag());
  }

  @Override
  public void clearInterrupt() {
    UNSAFE.putBooleanVolatile(null, interruptFlag(), false);
  }

  private long interruptFlag() {
    return context.model().address(threadObject, context.fields().interrupted());
  }

  @Override
  public void setStatus(ThreadStatus status) {
    waits.changeTo(status);
    long holder = holder();
    if (holder != Oops.NULL) {
      long field = context.model().address(holder, context.fields().holderStatus());
      UNSAFE.putIntRelease(null, field, JvmtiThreadState.of(status));
    }
  }

  /** Whether it has a Thread object whose fields can be read. */
  public boolean isConstructed() {
    return holder() != Oops.NULL;
  }

  /** The object with the thread's status; null until the Thread has been constructed. */
  private @Oop long holder() {
    long object = threadObject;
    return object == Oops.NULL
        ? Oops.NULL
        : context.model().getRef(object, context.fields().holder());
  }

  /** Walks an anchored stack: the caller's own, or that of a stopped thread. */
  public void visitActivations(FrameShape.ActivationVisitor visitor) {
    visitActivationsBelow(top, visitor);
  }

  /** The same from an earlier anchor, whose frame is still on the stack. */
  public void visitActivationsBelow(long anchor, FrameShape.ActivationVisitor visitor) {
    long fp = anchor;
    for (long site = UNSAFE.getLong(fp); site != Frame.NO_SITE; site = UNSAFE.getLong(fp)) {
      FrameShape shape = context.shapes().of(site);
      fp -= shape.frameBytes(Frame.position(site));
      if (!shape.visitActivations(fp, Frame.position(site), visitor)) {
        return;
      }
    }
  }

  /** Adds the shape of each frame on a stopped thread's stack. */
  public void collectShapes(BitSet shapeIds) {
    long fp = top;
    for (long site = UNSAFE.getLong(fp); site != Frame.NO_SITE; site = UNSAFE.getLong(fp)) {
      shapeIds.set(Frame.shapeId(site));
      fp -= context.shapes().of(site).frameBytes(Frame.position(site));
    }
  }

  @Override
  protected void visitRoots(OopVisitor visitor) {
    super.visitRoots(visitor);
    pendingException = visit(pendingException, visitor);
    threadObject = visit(threadObject, visitor);
    scopedValueCache = visit(scopedValueCache, visitor);
    long fp = top;
    for (long site = UNSAFE.getLong(fp); site != Frame.NO_SITE; site = UNSAFE.getLong(fp)) {
      FrameShape shape = context.shapes().of(site);
      fp -= shape.frameBytes(Frame.position(site));
      shape.visitOops(fp, Frame.position(site), visitor);
    }
    // Running code keeps its class loaded. The mirror's own handle is updated by its loader.
    visitActivations(
        (method, bci, frame) -> {
          if (!method.holder().loaderData().isPermanent()) {
            visit(method.holder().mirror(), visitor);
          }
          return true;
        });
  }

  private static @Oop long visit(@Oop long oop, OopVisitor visitor) {
    return oop == Oops.NULL ? oop : visitor.visit(oop);
  }
}
