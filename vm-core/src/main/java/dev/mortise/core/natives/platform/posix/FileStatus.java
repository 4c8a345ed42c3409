package dev.mortise.core.natives.platform.posix;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.thread.JavaThread;

/**
 * A {@code struct statx}, which unlike {@code struct stat} has one layout on every processor.
 *
 * @param result zero, or the failure that left the rest undefined
 */
public record FileStatus(long result, long address) {
  public static final int ACCESSED = 64;
  public static final int BORN = 80;
  public static final int CHANGED = 96;
  public static final int MODIFIED = 112;

  private static final int BYTES = 256;
  private static final int BASIC_STATS = 0x7ff;
  private static final int BIRTH_TIME = 0x800;
  private static final int AT_EMPTY_PATH = 0x1000;
  private static final int TYPE_MASK = 0xf000;
  private static final int DIRECTORY = 0x4000;
  private static final int BLOCK_DEVICE = 0x6000;
  private static final int REGULAR = 0x8000;
  private static final int LINK = 0xa000;

  public static FileStatus of(
      JavaThread self, Scratch scratch, int directory, long path, int flags) {
    long address = scratch.zeroed(BYTES);
    return new FileStatus(
        C.STATX.restart(self, directory, path, flags, BASIC_STATS | BIRTH_TIME, address), address);
  }

  public static FileStatus of(JavaThread self, Scratch scratch, int fd) {
    return of(self, scratch, fd, scratch.zeroed(1), AT_EMPTY_PATH);
  }

  /** Itself, or an IOException. */
  public FileStatus checked() {
    Errno.checkIo(result);
    return this;
  }

  public boolean hasBirthTime() {
    return (UNSAFE.getInt(address) & BIRTH_TIME) != 0;
  }

  public int links() {
    return UNSAFE.getInt(address + 16);
  }

  public int user() {
    return UNSAFE.getInt(address + 20);
  }

  public int group() {
    return UNSAFE.getInt(address + 24);
  }

  public int mode() {
    return UNSAFE.getChar(address + 28);
  }

  public long inode() {
    return UNSAFE.getLong(address + 32);
  }

  public long size() {
    return UNSAFE.getLong(address + 40);
  }

  public long seconds(int time) {
    return UNSAFE.getLong(address + time);
  }

  public int nanos(int time) {
    return UNSAFE.getInt(address + time + Long.BYTES);
  }

  /** The device that this file is. */
  public long specialDevice() {
    return deviceAt(128);
  }

  /** The device that holds this file. */
  public long device() {
    return deviceAt(136);
  }

  /** Packs a major and a minor number as glibc's {@code makedev} does. */
  private long deviceAt(int offset) {
    long major = Integer.toUnsignedLong(UNSAFE.getInt(address + offset));
    long minor = Integer.toUnsignedLong(UNSAFE.getInt(address + offset + Integer.BYTES));
    return (major >> 12) << 44 | (minor >> 8) << 20 | (major & 0xfff) << 8 | (minor & 0xff);
  }

  public boolean isRegular() {
    return (mode() & TYPE_MASK) == REGULAR;
  }

  public boolean isDirectory() {
    return (mode() & TYPE_MASK) == DIRECTORY;
  }

  public boolean isLink() {
    return (mode() & TYPE_MASK) == LINK;
  }

  public boolean isBlockDevice() {
    return (mode() & TYPE_MASK) == BLOCK_DEVICE;
  }
}
