package dev.mortise.core.natives.platform.fs;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.GuestArrays;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;

/** {@code FileSystemPreferences}. Each native reports an errno instead of throwing. */
public final class PreferenceNatives {
  private final Descriptors descriptors;
  private final GuestArrays arrays;

  public PreferenceNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
    arrays = new GuestArrays(vm.objects());
  }

  @Native
  public int chmod(JavaThread self, String path, int mode) {
    try (Scratch scratch = new Scratch()) {
      return (int) -C.CHMOD.restart(self, scratch.string(path), mode);
    }
  }

  /** Gives the descriptor, or zero and the errno. */
  @Native
  public @Oop long lockFile0(JavaThread self, String path, int mode, boolean shared) {
    try (Scratch scratch = new Scratch()) {
      int flags = shared ? Fcntl.O_RDONLY : Fcntl.O_WRONLY | Fcntl.O_CREAT;
      int fd = descriptors.own(C.OPEN.restart(self, scratch.string(path), flags, mode));
      if (fd < 0) {
        return arrays.newInts(self, 0, -fd);
      }
      long result =
          Fcntl.lock(self, fd, shared ? Fcntl.Lock.SHARED : Fcntl.Lock.EXCLUSIVE, 0, 0, false);
      if (result < 0) {
        descriptors.close(self, fd);
      }
      return arrays.newInts(self, result < 0 ? 0 : fd, (int) -result);
    }
  }

  /** Closing the file drops its lock. */
  @Native
  public int unlockFile0(JavaThread self, int fd) {
    return (int) -descriptors.close(self, fd);
  }
}
