package dev.mortise.core.natives.platform;

import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.core.natives.platform.channel.CloseNatives;
import dev.mortise.core.natives.platform.channel.DescriptorNatives;
import dev.mortise.core.natives.platform.channel.FileChannelNatives;
import dev.mortise.core.natives.platform.channel.MappedMemoryNatives;
import dev.mortise.core.natives.platform.channel.SelectorNatives;
import dev.mortise.core.natives.platform.foreign.LinkerNatives;
import dev.mortise.core.natives.platform.foreign.SharedArenaNatives;
import dev.mortise.core.natives.platform.fs.CopyNatives;
import dev.mortise.core.natives.platform.fs.MountNatives;
import dev.mortise.core.natives.platform.fs.PathNatives;
import dev.mortise.core.natives.platform.fs.PreferenceNatives;
import dev.mortise.core.natives.platform.fs.WatchNatives;
import dev.mortise.core.natives.platform.io.ConsoleNatives;
import dev.mortise.core.natives.platform.io.FileDescriptorNatives;
import dev.mortise.core.natives.platform.io.FileNatives;
import dev.mortise.core.natives.platform.io.FileStreamNatives;
import dev.mortise.core.natives.platform.io.SerializationNatives;
import dev.mortise.core.natives.platform.net.ConfigurationNatives;
import dev.mortise.core.natives.platform.net.DatagramNatives;
import dev.mortise.core.natives.platform.net.InheritedChannelNatives;
import dev.mortise.core.natives.platform.net.InterfaceNatives;
import dev.mortise.core.natives.platform.net.LayoutNatives;
import dev.mortise.core.natives.platform.net.NameNatives;
import dev.mortise.core.natives.platform.net.OptionNatives;
import dev.mortise.core.natives.platform.net.ProtocolNatives;
import dev.mortise.core.natives.platform.net.SctpNatives;
import dev.mortise.core.natives.platform.net.SocketNatives;
import dev.mortise.core.natives.platform.net.StreamSocketNatives;
import dev.mortise.core.natives.platform.process.ProcessHandleNatives;
import dev.mortise.core.natives.platform.process.SpawnNatives;
import dev.mortise.core.natives.platform.system.BufferNatives;
import dev.mortise.core.natives.platform.system.LibraryNatives;
import dev.mortise.core.natives.platform.system.LoginNatives;
import dev.mortise.core.natives.platform.system.MachineNatives;
import dev.mortise.core.natives.platform.system.PropertyNatives;
import dev.mortise.core.natives.platform.system.RmiNatives;
import dev.mortise.core.natives.platform.system.SignalNatives;
import dev.mortise.core.natives.platform.system.TimeZoneNatives;
import dev.mortise.core.natives.platform.zip.Adler32Natives;
import dev.mortise.core.natives.platform.zip.Crc32Natives;
import dev.mortise.core.natives.platform.zip.Crc32cIntrinsics;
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
    addChannels(classes);
    addNetwork(classes);
    addProcesses(classes);
    addForeign(classes);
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
    classes.put("sun/nio/fs/LinuxWatchService", WatchNatives.class);
    classes.put("sun/nio/fs/UnixFileSystem", CopyNatives.class);
    classes.put("java/util/prefs/FileSystemPreferences", PreferenceNatives.class);
    classes.put("sun/nio/fs/UnixNativeDispatcher", PathNatives.class);
  }

  private static void addChannels(Map<String, Class<?>> classes) {
    classes.put("java/nio/MappedMemoryUtils", MappedMemoryNatives.class);
    classes.put("sun/nio/ch/EPoll", SelectorNatives.class);
    classes.put("sun/nio/ch/EventFD", SelectorNatives.class);
    classes.put("sun/nio/ch/FileDispatcherImpl", FileChannelNatives.class);
    classes.put("sun/nio/ch/FileKey", FileChannelNatives.class);
    classes.put("sun/nio/ch/IOUtil", DescriptorNatives.class);
    classes.put("sun/nio/ch/NativeThread", CloseNatives.class);
    classes.put("sun/nio/ch/PollSelectorImpl", SelectorNatives.class);
    classes.put("sun/nio/ch/UnixDispatcher", CloseNatives.class);
    classes.put("sun/nio/ch/UnixFileDispatcherImpl", FileChannelNatives.class);
  }

  private static void addNetwork(Map<String, Class<?>> classes) {
    classes.put("java/net/Inet4Address", ProtocolNatives.class);
    classes.put("java/net/Inet4AddressImpl", NameNatives.class);
    classes.put("java/net/Inet6Address", ProtocolNatives.class);
    classes.put("java/net/Inet6AddressImpl", NameNatives.class);
    classes.put("java/net/InetAddress", ProtocolNatives.class);
    classes.put("java/net/NetworkInterface", InterfaceNatives.class);
    classes.put("jdk/net/LinuxSocketOptions", OptionNatives.class);
    classes.put("sun/net/PortConfig", ConfigurationNatives.class);
    classes.put("sun/net/dns/ResolverConfigurationImpl", ConfigurationNatives.class);
    classes.put("sun/net/spi/DefaultProxySelector", ConfigurationNatives.class);
    classes.put("sun/nio/ch/DatagramChannelImpl", DatagramNatives.class);
    classes.put("sun/nio/ch/DatagramDispatcher", DatagramNatives.class);
    classes.put("sun/nio/ch/InheritedChannel", InheritedChannelNatives.class);
    classes.put("sun/nio/ch/NativeSocketAddress", LayoutNatives.class);
    classes.put("sun/nio/ch/Net", SocketNatives.class);
    classes.put("sun/nio/ch/SocketDispatcher", StreamSocketNatives.class);
    classes.put("sun/nio/ch/UnixAsynchronousSocketChannelImpl", SocketNatives.class);
    classes.put("sun/nio/ch/UnixDomainSockets", SocketNatives.class);
    classes.put("sun/nio/ch/sctp/SctpNet", SctpNatives.class);
  }

  private static void addProcesses(Map<String, Class<?>> classes) {
    classes.put("java/lang/ProcessEnvironment", SpawnNatives.class);
    classes.put("java/lang/ProcessHandleImpl", ProcessHandleNatives.class);
    classes.put("java/lang/ProcessHandleImpl$Info", ProcessHandleNatives.class);
    classes.put("java/lang/ProcessImpl", SpawnNatives.class);
  }

  private static void addForeign(Map<String, Class<?>> classes) {
    classes.put("jdk/internal/foreign/abi/NativeEntryPoint", LinkerNatives.class);
    classes.put("jdk/internal/foreign/abi/UpcallLinker", LinkerNatives.class);
    classes.put("jdk/internal/foreign/abi/UpcallStubs", LinkerNatives.class);
    classes.put("jdk/internal/misc/ScopedMemoryAccess", SharedArenaNatives.class);
    classes.put("jdk/internal/vm/ForeignLinkerSupport", LinkerNatives.class);
  }

  private static void addZip(Map<String, Class<?>> classes) {
    classes.put("java/util/zip/Adler32", Adler32Natives.class);
    classes.put("java/util/zip/CRC32", Crc32Natives.class);
    classes.put("java/util/zip/CRC32C", Crc32cIntrinsics.class);
    classes.put("java/util/zip/Deflater", DeflaterNatives.class);
    classes.put("java/util/zip/Inflater", InflaterNatives.class);
  }

  private static void addSystem(Map<String, Class<?>> classes) {
    classes.put("com/sun/security/auth/module/UnixSystem", LoginNatives.class);
    classes.put("java/lang/System", LibraryNatives.class);
    classes.put("java/util/TimeZone", TimeZoneNatives.class);
    classes.put("jdk/internal/platform/CgroupMetrics", MachineNatives.class);
    classes.put("jdk/internal/vm/vector/VectorSupport", MachineNatives.class);
    classes.put("jdk/internal/jimage/NativeImageBuffer", BufferNatives.class);
    classes.put("jdk/internal/loader/NativeLibraries", LibraryNatives.class);
    classes.put("jdk/internal/loader/NativeLibrary", LibraryNatives.class);
    classes.put("jdk/internal/loader/RawNativeLibraries", LibraryNatives.class);
    classes.put("jdk/internal/misc/Signal", SignalNatives.class);
    classes.put("jdk/internal/perf/Perf", BufferNatives.class);
    classes.put("jdk/internal/util/SystemProps$Raw", PropertyNatives.class);
    classes.put("sun/rmi/transport/GC", RmiNatives.class);
  }
}
