package dev.mortise.core.natives.platform.fs;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.ContinuedIn;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import java.util.List;

/** Reads the table of mounts, for {@code LinuxNativeDispatcher} and its superclass. */
@ContinuedIn(CopyNatives.class)
public final class MountNatives {
  private static final int END = -1;
  private static final int MNTENT_BYTES = 40;

  private final GuestObjects objects;
  private final UnixErrors errors;

  public MountNatives(Vm vm) {
    objects = vm.objects();
    errors = new UnixErrors(vm);
  }

  /** Only sets up JNI. */
  @Native
  public void init() {}

  @Native
  public long setmntent0(JavaThread self, long path, long mode) {
    return errors.call(self, C.SETMNTENT, path, mode);
  }

  @Native
  public int getmntent0(JavaThread self, long stream, Handle mount, long buffer, int bytes) {
    try (Scratch scratch = new Scratch()) {
      long entry = scratch.buffer(MNTENT_BYTES);
      if (C.GETMNTENT_R.block(self, stream, entry, buffer, bytes) == 0) {
        return END;
      }
      for (String field : List.of("name", "dir", "fstype", "opts")) {
        long text = objects.newBytes(self, CStrings.bytes(UNSAFE.getLong(entry)));
        objects.set(mount.oop(), field, text);
        entry += Long.BYTES;
      }
      return 0;
    }
  }

  @Native
  public void endmntent(long stream) {
    C.ENDMNTENT.call(stream);
  }

  @Native
  public void rewind(long stream) {
    C.REWIND.call(stream);
  }

  @Native
  public int getlinelen(JavaThread self, long stream) {
    try (Scratch scratch = new Scratch()) {
      long line = scratch.longs(0);
      long length = C.GETLINE.block(self, line, scratch.longs(0), stream);
      C.FREE.call(UNSAFE.getLong(line));
      return C.FEOF.call(stream) != 0 ? END : (int) errors.check(self, length);
    }
  }
}
