package dev.mortise.core.thread;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.heap.oop.Handle;

/** A guest lock that VM code holds, with its lock record in a frame of its own. */
public final class HeldLock implements AutoCloseable {
  private final JavaThread self;
  private final long fp;
  private final long floor;

  public HeldLock(JavaThread self, Handle object) {
    this.self = self;
    floor = self.topRecord;
    fp = self.pushScratchFrame();
    self.lockSite = 0;
    if (!self.context().locks().enter(self, object, Frame.address(fp, 1))) {
      self.top = fp;
      throw GuestThrow.stackOverflow();
    }
  }

  @Override
  public void close() {
    self.context().locks().exitAllAbove(self, floor);
    self.top = fp;
  }
}
