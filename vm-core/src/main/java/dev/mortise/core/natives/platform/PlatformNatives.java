package dev.mortise.core.natives.platform;

import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.core.natives.platform.fs.MountNatives;
import dev.mortise.core.natives.platform.fs.PathNatives;
import dev.mortise.core.natives.platform.io.ConsoleNatives;
import dev.mortise.core.natives.platform.io.FileDescriptorNatives;
import dev.mortise.core.natives.platform.io.FileNatives;
import dev.mortise.core.natives.platform.io.FileStreamNatives;
import dev.mortise.core.natives.platform.io.SerializationNatives;
import dev.mortise.core.natives.platform.system.BufferNatives;
import dev.mortise.core.natives.platform.system.LibraryNatives;
import dev.mortise.core.natives.platform.system.PropertyNatives;
import dev.mortise.core.natives.platform.system.SignalNatives;
import dev.mortise.core.natives.platform.zip.Adler32Natives;
import dev.mortise.core.natives.platform.zip.Crc32Natives;
import dev.mortise.core.natives.platform.zip.DeflaterNatives;
import dev.mortise.core.natives.platform.zip.InflaterNatives;
import java.util.HashMap;
import java.util.Map;

/** The natives through which a guest reaches the operating system. */
public final class PlatformNatives implements NativeLibrary {
  @Override
  public Map<String, Class<?>> classes() {
    Map<String, Class<?>> classes = new HashMap<>();
    addStreams(classes);
    addFileSystem(classes);
    addZip(classes);
    addSystem(classes);
    return classes;
  }

  private static void addStreams(Map<String, Class<?>> classes) {
    classes.put("java/io/Console", ConsoleNatives.class);
    classes.put("java/io/FileCleanable", FileDescriptorNatives.class);
    classes.put("java/io/FileDescriptor", FileDescriptorNatives.class);
    classes.put("java/io/FileInputStream", FileStreamNatives.class);
    classes.put("java/io/FileOutputStream", FileStreamNatives.class);
    classes.put("java/io/ObjectStreamClass", SerializationNatives.class);
    classes.put("java/io/RandomAccessFile", FileStreamNatives.class);
    classes.put("java/io/UnixFileSystem", FileNatives.class);
    classes.put("jdk/internal/io/JdkConsoleImpl", ConsoleNatives.class);
  }

  private static void addFileSystem(Map<String, Class<?>> classes) {
    classes.put("sun/nio/fs/LinuxNativeDispatcher", MountNatives.class);
    classes.put("sun/nio/fs/UnixNativeDispatcher", PathNatives.class);
  }

  private static void addZip(Map<String, Class<?>> classes) {
    classes.put("java/util/zip/Adler32", Adler32Natives.class);
    classes.put("java/util/zip/CRC32", Crc32Natives.class);
    classes.put("java/util/zip/Deflater", DeflaterNatives.class);
    classes.put("java/util/zip/Inflater", InflaterNatives.class);
  }

  private static void addSystem(Map<String, Class<?>> classes) {
    classes.put("java/lang/System", LibraryNatives.class);
    classes.put("jdk/internal/jimage/NativeImageBuffer", BufferNatives.class);
    classes.put("jdk/internal/loader/NativeLibraries", LibraryNatives.class);
    classes.put("jdk/internal/loader/NativeLibrary", LibraryNatives.class);
    classes.put("jdk/internal/loader/RawNativeLibraries", LibraryNatives.class);
    classes.put("jdk/internal/misc/Signal", SignalNatives.class);
    classes.put("jdk/internal/perf/Perf", BufferNatives.class);
    classes.put("jdk/internal/util/SystemProps$Raw", PropertyNatives.class);
  }
}
