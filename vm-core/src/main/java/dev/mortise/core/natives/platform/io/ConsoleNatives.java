package dev.mortise.core.natives.platform.io;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;

/** {@code Console} and {@code JdkConsoleImpl}. */
public final class ConsoleNatives {
  private static final int STANDARD_STREAMS = 3;
  private static final int TERMIOS_BYTES = 60;
  private static final int LOCAL_MODES = 12;
  private static final int ECHO = 8;
  private static final int TCSANOW = 0;

  private final Descriptors descriptors;

  public ConsoleNatives(Vm vm) {
    descriptors = vm.part(Descriptors.class);
  }

  /** One bit for each standard stream that is a terminal. */
  @Native
  public int ttyStatus() {
    int status = 0;
    for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
      status |= C.ISATTY.call(descriptors.forKernel(fd)) == 1 ? 1 << fd : 0;
    }
    return status;
  }

  /** Gives the previous setting. */
  @Native
  public boolean echo(boolean on) {
    try (Scratch scratch = new Scratch()) {
      int terminal = descriptors.forKernel(0);
      long settings = scratch.zeroed(TERMIOS_BYTES);
      Errno.checkIo(C.TCGETATTR.call(terminal, settings));
      int modes = UNSAFE.getInt(settings + LOCAL_MODES);
      UNSAFE.putInt(settings + LOCAL_MODES, on ? modes | ECHO : modes & ~ECHO);
      Errno.checkIo(C.TCSETATTR.call(terminal, TCSANOW, settings));
      return (modes & ECHO) != 0;
    }
  }
}
