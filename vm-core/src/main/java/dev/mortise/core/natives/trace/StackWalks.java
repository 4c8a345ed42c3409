package dev.mortise.core.natives.trace;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.ParkEvent;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** {@code StackWalker}: hands the stack to the guest in batches. */
public final class StackWalks {
  private static final int CLASS_INFO_ONLY = 0x2;
  private static final int SHOW_HIDDEN_FRAMES = 0x20;
  private static final int FILL_LIVE_STACK_FRAMES = 0x100;

  private final Vm vm;
  private final FrameInfos infos;
  private final AtomicLong anchors = new AtomicLong();
  private final Map<Long, StackCursor> openWalks = new ConcurrentHashMap<>();

  public StackWalks(Vm vm) {
    this.vm = vm;
    infos = new FrameInfos(vm);
  }

  @Native
  public boolean checkStackWalkModes(JavaThread self) {
    JavaClass factory = vm.bootClass(self, "java/lang/StackStreamFactory");
    return vm.objects().getStatic(factory, "CLASS_INFO_ONLY") == CLASS_INFO_ONLY
        && vm.objects().getStatic(factory, "SHOW_HIDDEN_FRAMES") == SHOW_HIDDEN_FRAMES
        && vm.objects().getStatic(factory, "FILL_LIVE_STACK_FRAMES") == FILL_LIVE_STACK_FRAMES;
  }

  @Native
  public @Oop long callStackWalk(
      JavaThread self,
      Handle walker,
      int mode,
      int skipFrames,
      @Oop long scope,
      @Oop long continuation,
      int bufferSize,
      int start,
      Handle frames) {
    if ((mode & FILL_LIVE_STACK_FRAMES) != 0) {
      throw GuestThrow.of(
          "java/lang/UnsupportedOperationException", "Mortise does not support LiveStackFrame");
    }
    StackCursor stack = new StackCursor(self);
    JavaClass machinery = stack.frame().method().holder();
    while (stack.hasFrame() && isWalking(stack.frame().method().holder(), machinery)) {
      stack.skip(1);
    }
    stack.skip(skipFrames);
    long anchor = anchors.incrementAndGet();
    openWalks.put(anchor, stack);
    try {
      int count = fetchStackFrames(self, mode, anchor, 0, bufferSize, start, frames);
      return machinery
          .method("doStackWalk")
          .call(self, walker.oop(), anchor, skipFrames, count, start, start + count);
    } finally {
      openWalks.remove(anchor);
    }
  }

  /**
   * Walking a virtual thread's stack initialises VirtualThread, which starts a thread that waits
   * here for continuations to unblock. There never are any.
   */
  @Native
  public static @Oop long takeVirtualThreadListToUnblock(JavaThread self) {
    while (true) {
      self.sleepEvent().await(self, ParkEvent.FOREVER);
    }
  }

  private static boolean isWalking(JavaClass holder, JavaClass machinery) {
    return holder.isSubtypeOf(machinery) || holder.name().equals("java/lang/StackWalker");
  }

  @Native
  public int fetchStackFrames(
      JavaThread self,
      int mode,
      long anchor,
      int lastBatchSize,
      int bufferSize,
      int start,
      Handle frames) {
    StackCursor rest = openWalks.get(anchor);
    if (rest == null) {
      throw GuestThrow.internal("the stack walk is over");
    }
    int end = start;
    while (end < bufferSize && rest.hasFrame()) {
      Activation activation = rest.frame();
      rest.skip(1);
      if ((mode & SHOW_HIDDEN_FRAMES) != 0 || !activation.method().isHidden()) {
        infos.fill(
            self,
            self.handle(vm.model().getElement(frames.oop(), end++)),
            activation,
            (mode & CLASS_INFO_ONLY) != 0);
      }
    }
    return end - start;
  }
}
