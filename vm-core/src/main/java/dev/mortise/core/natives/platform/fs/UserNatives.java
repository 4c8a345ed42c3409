package dev.mortise.core.natives.platform.fs;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;

/** Users and groups: part of {@code UnixNativeDispatcher}. */
public final class UserNatives {
  /** Room for a {@code struct passwd} or a {@code struct group}. Each starts with the name. */
  private static final int ENTRY_BYTES = 48;

  private static final int ENTRY_ID = 16;
  private static final int UNKNOWN = -1;

  private final UnixErrors errors;

  public UserNatives(Vm vm) {
    errors = new UnixErrors(vm);
  }

  @Native
  public byte[] getpwuid(JavaThread self, int user) {
    return nameOf(self, C.GETPWUID_R, user);
  }

  @Native
  public byte[] getgrgid(JavaThread self, int group) {
    return nameOf(self, C.GETGRGID_R, group);
  }

  @Native
  public int getpwnam0(JavaThread self, long name) {
    return idOf(self, C.GETPWNAM_R, name);
  }

  @Native
  public int getgrnam0(JavaThread self, long name) {
    return idOf(self, C.GETGRNAM_R, name);
  }

  private byte[] nameOf(JavaThread self, C function, int id) {
    try (Scratch scratch = new Scratch()) {
      long entry = errors.check(self, find(self, scratch, function, id));
      return CStrings.bytes(UNSAFE.getLong(entry));
    }
  }

  private int idOf(JavaThread self, C function, long name) {
    try (Scratch scratch = new Scratch()) {
      long entry = find(self, scratch, function, name);
      return entry == -Errno.ENOENT ? UNKNOWN : UNSAFE.getInt(errors.check(self, entry) + ENTRY_ID);
    }
  }

  private static long find(JavaThread self, Scratch scratch, C function, long key) {
    long entry = scratch.buffer(ENTRY_BYTES);
    long found = scratch.longs(0);
    long result = -Errno.ERANGE;
    for (long room = 4096; result == -Errno.ERANGE; room *= 2) {
      result = function.restart(self, key, entry, scratch.buffer(room), room, found);
    }
    return result < 0 ? result : UNSAFE.getLong(found) == 0 ? -Errno.ENOENT : entry;
  }
}
