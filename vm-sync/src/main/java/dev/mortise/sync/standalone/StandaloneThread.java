package dev.mortise.sync.standalone;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.memory.StackRegion;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.locks.Locks;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.ThreadStatus;
import java.util.function.Supplier;

/**
 * A guest thread played by host code, one host thread at a time. It locks as the interpreter does:
 * the fast path, then the slow one, with a poll before each operation. All but {@link #interrupt},
 * {@link #status} and {@link #close} must be called inside {@link #run} or {@link #call}.
 */
public final class StandaloneThread extends LockThread implements AutoCloseable {
  private final StandaloneVm vm;
  private final Locks locks;
  private volatile boolean interrupted;
  private volatile ThreadStatus status = ThreadStatus.RUNNABLE;

  StandaloneThread(StandaloneVm vm, StackRegion.Stack stack) {
    super(vm.parts().safepoints(), stack);
    this.vm = vm;
    this.locks = vm.locks();
    setStackLimit(framesLimit());
  }

  /** Runs the code as a running thread. Locks that it leaves held stay held. */
  public void run(Runnable code) {
    leaveBlocked();
    try {
      code.run();
    } finally {
      enterBlocked();
    }
  }

  public <T> T call(Supplier<T> code) {
    leaveBlocked();
    try {
      return code.get();
    } finally {
      enterBlocked();
    }
  }

  /** A new object, kept alive until the heap releases the handle. */
  public Handle newObject(InstanceKlass klass) {
    long obj = vm.heap().allocateInstance(this, klass);
    if (obj == Oops.NULL) {
      throw new OutOfMemoryError("the standalone heap is full");
    }
    return vm.heap().globalHandle(obj);
  }

  public void enter(Handle obj) {
    poll();
    long record = topRecord == 0 ? stack().low() : topRecord + LockRecord.BYTES;
    if (record + LockRecord.BYTES > framesLimit()) {
      throw new StackOverflowError("no room for another lock record");
    }
    if (!locks.tryEnter(this, obj.oop(), record)) {
      locks.enter(this, obj, record);
    }
  }

  public void exit(Handle obj) {
    poll();
    if (!locks.tryExit(this, obj.oop(), 0) && !locks.exit(this, obj.oop(), 0)) {
      throw new IllegalMonitorStateException("exit of a lock that is not held");
    }
  }

  /** {@code synchronized (obj) { code }}. */
  public void holding(Handle obj, Runnable code) {
    enter(obj);
    try {
      code.run();
    } finally {
      exit(obj);
    }
  }

  public WaitResult await(Handle obj, long nanos) {
    return locks.await(this, obj, nanos);
  }

  public boolean notify(Handle obj, boolean all) {
    return locks.notify(this, obj, all);
  }

  public boolean holds(Handle obj) {
    return locks.holds(this, obj);
  }

  public int hash(Handle obj) {
    poll();
    int hash = locks.tryIdentityHash(obj.oop());
    return hash != 0 ? hash : locks.identityHash(this, obj);
  }

  public long mark(Handle obj) {
    return vm.parts().marks().get(obj.oop());
  }

  /** A plain read of field 0 or 1. */
  public int get(Handle obj, int field) {
    return vm.parts().marks().model().getInt(obj.oop(), vm.fieldOffset(field));
  }

  public void set(Handle obj, int field, int value) {
    vm.parts().marks().model().putInt(obj.oop(), vm.fieldOffset(field), value);
  }

  /**
   * Adds one to field 0 with a poll between the read and the write, so only a lock keeps it exact.
   */
  public void increment(Handle obj) {
    int before = get(obj, 0);
    poll();
    set(obj, 0, before + 1);
  }

  public void collect(boolean full) {
    if (full) {
      vm.heap().collect(this);
    } else {
      vm.heap().collectYoung(this);
    }
  }

  /**
   * Deflates the idle monitors while other threads run, or by a collection if that is the only way.
   */
  public void deflateIdle() {
    if (locks.strategy() instanceof InflatingStrategy strategy) {
      strategy.monitors().deflateIdle();
    } else {
      collect(true);
    }
  }

  public void interrupt() {
    interrupted = true;
    vm.parts().parking().unpark(this);
  }

  public ThreadStatus status() {
    return status;
  }

  @Override
  public boolean isInterrupted() {
    return interrupted;
  }

  @Override
  public void clearInterrupt() {
    interrupted = false;
  }

  @Override
  public void setStatus(ThreadStatus status) {
    this.status = status;
  }

  /** Ends the thread, releasing what it still holds. */
  @Override
  public void close() {
    run(() -> locks.exitAllAbove(this, 0));
    vm.parts().threads().remove(this);
    vm.parts().safepoints().detach(this);
    vm.parts().stacks().release(stack());
    status = ThreadStatus.TERMINATED;
  }
}
