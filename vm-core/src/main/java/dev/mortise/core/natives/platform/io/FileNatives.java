package dev.mortise.core.natives.platform.io;

import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Fcntl;
import dev.mortise.core.natives.platform.posix.FileStatus;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code java.io.UnixFileSystem}, mostly by asking the host's {@link File} the same question. */
public final class FileNatives {
  private static final int EXISTS = 1;
  private static final int REGULAR = 2;
  private static final int DIRECTORY = 4;
  private static final int WRITE = 2;
  private static final int READ = 4;
  private static final int TOTAL_SPACE = 0;
  private static final int FREE_SPACE = 1;
  private static final int PC_NAME_MAX = 3;
  private static final int USUAL_NAME_MAX = 255;

  private final Vm vm;

  public FileNatives(Vm vm) {
    this.vm = vm;
  }

  @Native
  public String canonicalize0(JavaThread self, String path) {
    try (Blocked _ = new Blocked(self)) {
      return new File(path).getCanonicalPath();
    } catch (IOException e) {
      throw Descriptors.failure(e);
    }
  }

  @Native
  public int getBooleanAttributes0(JavaThread self, @Oop long file) {
    try (Scratch scratch = new Scratch()) {
      FileStatus status =
          FileStatus.of(self, scratch, Fcntl.AT_FDCWD, scratch.string(pathOf(file)), 0);
      return (status.result() == 0 ? EXISTS : 0)
          | (status.isRegular() ? REGULAR : 0)
          | (status.isDirectory() ? DIRECTORY : 0);
    }
  }

  /** The guest's constants for reading, writing and executing are those of C. */
  @Native
  public boolean checkAccess0(JavaThread self, @Oop long file, int access) {
    try (Scratch scratch = new Scratch()) {
      return C.ACCESS.restart(self, scratch.string(pathOf(file)), access) == 0;
    }
  }

  @Native
  public long getLastModifiedTime0(JavaThread self, @Oop long file) {
    File host = toHost(file);
    try (Blocked _ = new Blocked(self)) {
      return host.lastModified();
    }
  }

  @Native
  public long getLength0(JavaThread self, @Oop long file) {
    File host = toHost(file);
    try (Blocked _ = new Blocked(self)) {
      return host.length();
    }
  }

  @Native
  public long getSpace0(JavaThread self, @Oop long file, int kind) {
    File host = toHost(file);
    try (Blocked _ = new Blocked(self)) {
      return switch (kind) {
        case TOTAL_SPACE -> host.getTotalSpace();
        case FREE_SPACE -> host.getFreeSpace();
        default -> host.getUsableSpace();
      };
    }
  }

  @Native
  public boolean setPermission0(
      JavaThread self, @Oop long file, int access, boolean enable, boolean ownerOnly) {
    return change(
        self,
        file,
        host ->
            switch (access) {
              case READ -> host.setReadable(enable, ownerOnly);
              case WRITE -> host.setWritable(enable, ownerOnly);
              default -> host.setExecutable(enable, ownerOnly);
            });
  }

  @Native
  public boolean createFileExclusively0(JavaThread self, String path) {
    try (Blocked _ = new Blocked(self)) {
      return new File(path).createNewFile();
    } catch (IOException e) {
      throw Descriptors.failure(e);
    }
  }

  @Native
  public boolean delete0(JavaThread self, @Oop long file) {
    return change(self, file, File::delete);
  }

  @Native
  public @Oop long list0(JavaThread self, @Oop long directory) {
    File host = toHost(directory);
    String[] names;
    try (Blocked _ = new Blocked(self)) {
      names = host.list();
    }
    return names == null ? Oops.NULL : vm.newStringArray(self, Arrays.asList(names));
  }

  @Native
  public boolean createDirectory0(JavaThread self, @Oop long file) {
    return change(self, file, File::mkdir);
  }

  @Native
  public boolean rename0(JavaThread self, @Oop long from, @Oop long to) {
    File target = toHost(to);
    return change(self, from, host -> host.renameTo(target));
  }

  @Native
  public boolean setLastModifiedTime0(JavaThread self, @Oop long file, long millis) {
    return change(self, file, host -> host.setLastModified(millis));
  }

  @Native
  public boolean setReadOnly0(JavaThread self, @Oop long file) {
    return change(self, file, File::setReadOnly);
  }

  @Native
  public long getNameMax0(JavaThread self, @Nullable String path) {
    try (Scratch scratch = new Scratch()) {
      long limit = path == null ? 0 : C.PATHCONF.block(self, scratch.string(path), PC_NAME_MAX);
      return limit > 0 ? limit : USUAL_NAME_MAX;
    }
  }

  private boolean change(JavaThread self, @Oop long file, Predicate<File> change) {
    File host = toHost(file);
    try (Blocked _ = new Blocked(self)) {
      return change.test(host);
    }
  }

  private File toHost(@Oop long file) {
    return new File(pathOf(file));
  }

  private String pathOf(@Oop long file) {
    return vm.strings().toHost(vm.objects().get(file, "path"));
  }
}
