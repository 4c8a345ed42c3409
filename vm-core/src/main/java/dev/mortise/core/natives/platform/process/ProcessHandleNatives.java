package dev.mortise.core.natives.platform.process;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.GuestArrays;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.object.Strings;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/**
 * {@code ProcessHandleImpl} and its {@code Info}. Process ids are reused, so the guest knows a
 * process by its id and its start time; a time of zero matches any.
 */
public final class ProcessHandleNatives {
  private static final long UNKNOWN = -1;
  private static final long ANY = 0;
  private static final int NOT_A_CHILD = -2;
  private static final int SIGKILL = 9;
  private static final int SIGTERM = 15;
  private static final int P_PID = 1;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = 0x1000000;
  private static final int SIGINFO_BYTES = 128;
  private static final int SIGINFO_CODE = 8;
  private static final int SIGINFO_STATUS = 24;
  private static final int CLD_EXITED = 1;
  private static final int KILLED_BY_SIGNAL = 0x80;

  private final Vm vm;
  private final GuestArrays arrays;

  public ProcessHandleNatives(Vm vm) {
    this.vm = vm;
    arrays = new GuestArrays(vm.objects());
  }

  /** Only reads constants that the host has read too. */
  @Native
  public void initNative() {}

  @Native
  public long getCurrentPid0() {
    return C.GETPID.call();
  }

  @Native
  public int waitForProcessExit0(JavaThread self, long pid, boolean reap) {
    try (Scratch scratch = new Scratch()) {
      long info = scratch.zeroed(SIGINFO_BYTES);
      long result = C.WAITID.restart(self, P_PID, pid, info, WEXITED | (reap ? 0 : WNOWAIT));
      if (result < 0) {
        return result == -Errno.ECHILD ? NOT_A_CHILD : -1;
      }
      boolean exited = UNSAFE.getInt(info + SIGINFO_CODE) == CLD_EXITED;
      return UNSAFE.getInt(info + SIGINFO_STATUS) + (exited ? 0 : KILLED_BY_SIGNAL);
    }
  }

  /** Gives the start time. */
  @Native
  public long isAlive0(JavaThread self, long pid) {
    try (Blocked _ = new Blocked(self)) {
      return ProcessHandle.of(pid).map(process -> startTime(process.info())).orElse(UNKNOWN);
    }
  }

  @Native
  public long parent0(JavaThread self, long pid, long startTime) {
    if (!isSame(self, pid, startTime)) {
      return UNKNOWN;
    }
    try (Blocked _ = new Blocked(self)) {
      return ProcessHandle.of(pid).map(ProcessHandleNatives::parentOf).orElse(UNKNOWN);
    }
  }

  @Native
  public boolean destroy0(JavaThread self, long pid, long startTime, boolean force) {
    return isSame(self, pid, startTime) && C.KILL.call(pid, force ? SIGKILL : SIGTERM) == 0;
  }

  private boolean isSame(JavaThread self, long pid, long startTime) {
    return startTime == ANY || isAlive0(self, pid) == startTime;
  }

  /** Lists the children of a process, or all processes. Gives their number, even if too many. */
  @Native
  public int getProcessPids0(
      JavaThread self, long parent, Handle pids, Handle parents, Handle startTimes) {
    List<long[]> rows;
    try (Blocked _ = new Blocked(self)) {
      rows =
          ProcessHandle.allProcesses()
              .filter(process -> parent == ANY || parentOf(process) == parent)
              .map(each -> new long[] {each.pid(), parentOf(each), startTime(each.info())})
              .toList();
    }
    long[] columns = {pids.oop(), parents.oop(), startTimes.oop()};
    for (int row = 0; row < Math.min(rows.size(), arrays.length(pids.oop())); row++) {
      for (int column = 0; column < columns.length; column++) {
        if (columns[column] != Oops.NULL) {
          arrays.putLong(columns[column], row, rows.get(row)[column]);
        }
      }
    }
    return rows.size();
  }

  @Native
  public void info0(JavaThread self, Handle target, long pid) {
    ProcessHandle.Info info;
    try (Blocked _ = new Blocked(self)) {
      info = ProcessHandle.of(pid).map(ProcessHandle::info).orElse(null);
    }
    if (info == null) {
      return;
    }
    Strings strings = vm.strings();
    set(target, "command", strings.create(self, info.command().orElse(null)));
    set(target, "commandLine", strings.create(self, info.commandLine().orElse(null)));
    set(target, "user", strings.create(self, info.user().orElse(null)));
    set(target, "startTime", startTime(info));
    set(target, "totalTime", info.totalCpuDuration().map(Duration::toNanos).orElse(UNKNOWN));
    info.arguments()
        .ifPresent(
            words -> set(target, "arguments", vm.newStringArray(self, Arrays.asList(words))));
  }

  private void set(Handle target, String field, long value) {
    vm.objects().set(target.oop(), field, value);
  }

  private static long parentOf(ProcessHandle process) {
    return process.parent().map(ProcessHandle::pid).orElse(0L);
  }

  private static long startTime(ProcessHandle.Info info) {
    return info.startInstant().map(Instant::toEpochMilli).orElse(UNKNOWN);
  }
}
