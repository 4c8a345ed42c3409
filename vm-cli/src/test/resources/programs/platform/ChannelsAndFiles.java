import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.*;

/** Files through every API, with their errors: streams, channels, mappings, locks, watches, zlib. */
public class ChannelsAndFiles {
  static Path dir;

  static void show(String what, Callable<Object> action) {
    Object result;
    try {
      result = action.call();
    } catch (Exception e) {
      result = e;
    }
    System.out.println(what + ": " + String.valueOf(result).replace(dir.toString(), "DIR"));
  }

  public static void main(String[] args) throws Exception {
    dir = Files.createTempDirectory("channels").toRealPath();
    streams();
    channels();
    attributes();
    zlib();
    try (var all = Files.walk(dir)) {
      show("deleted", () -> all.sorted(Comparator.reverseOrder()).filter(p -> p.toFile().delete()).count());
    }
  }

  static void streams() throws Exception {
    File file = dir.resolve("a b.bin").toFile();
    show("missing", () -> new FileInputStream(file));
    show("directory", () -> new FileInputStream(dir.toFile()));
    show("no parent", () -> new File(dir.toFile(), "x/y").createNewFile());
    RandomAccessFile random = new RandomAccessFile(file, "rwd");
    random.writeLong(0x0102030405060708L);
    random.write(200);
    random.setLength(5);
    show("shrunk", () -> random.getFilePointer() + " " + random.length() + " " + random.read());
    show("range", () -> random.read(new byte[2], 1, 2));
    random.close();
    show("closed", random::read);
    try (var out = new FileOutputStream(file, true)) {
      out.write(200);
      out.getFD().sync();
      show("append", () -> out.getChannel().position());
    }
    try (var in = new FileInputStream(file)) {
      show("skip", () -> in.skip(2) + " " + in.available() + " " + Arrays.toString(in.readAllBytes()));
      show("before start", () -> in.skip(-100));
    }
    show("file", () -> List.of(file.setLastModified(86_400_123), file.lastModified(), file.length(),
        file.isFile(), file.canExecute(), file.setExecutable(true), file.canExecute(),
        new File(dir + "/./q/../r").getCanonicalPath(), file.getTotalSpace() > 0));
  }

  static void channels() throws Exception {
    Path path = dir.resolve("mapped");
    Path copy = dir.resolve("copy");
    try (var channel = FileChannel.open(path, CREATE, READ, WRITE);
        var other = FileChannel.open(copy, CREATE, READ, WRITE)) {
      MappedByteBuffer map = channel.map(FileChannel.MapMode.READ_WRITE, 0, 10_000);
      map.putLong(9_000, 42);
      map.force().load();
      channel.map(FileChannel.MapMode.PRIVATE, 0, 10_000).putLong(9_000, 7);
      ByteBuffer read = ByteBuffer.allocate(8);
      show("mapped", () -> channel.read(read, 9_000) + " " + read.getLong(0) + " " + map.isLoaded());
      ByteBuffer[] parts = {ByteBuffer.wrap(new byte[] {1, 2}), ByteBuffer.wrap(new byte[] {3})};
      show("gather", () -> channel.write(parts) + " " + channel.position());
      show("to", () -> channel.transferTo(1, 9_500, other) + " " + other.size());
      show("from", () -> other.transferFrom(channel, 9_500, 100) + " " + other.truncate(9_550).size());
      try (FileLock lock = channel.tryLock()) {
        show("lock " + lock.isValid(), channel::lock);
      }
    }
    try (var async = AsynchronousFileChannel.open(copy)) {
      show("async", () -> async.read(ByteBuffer.allocate(20_000), 50).get());
    }
    Pipe pipe = Pipe.open();
    FutureTask<Integer> reader = new FutureTask<>(() -> pipe.source().read(ByteBuffer.allocate(1)));
    Thread thread = new Thread(reader);
    thread.start();
    Thread.sleep(50);
    thread.interrupt();
    show("interrupted", reader::get);
    show("broken", () -> pipe.sink().write(ByteBuffer.allocate(1)));
  }

  static void attributes() throws Exception {
    Path path = dir.resolve("mapped");
    try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
      dir.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
      Files.copy(path, dir.resolve("twin"), StandardCopyOption.COPY_ATTRIBUTES);
      show("watched", () -> watcher.take().pollEvents().getFirst().context());
    }
    show("mismatch", () -> Files.mismatch(path, dir.resolve("twin")));
    Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("mapped"));
    Files.createLink(dir.resolve("hard"), path);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
    Files.setLastModifiedTime(path, FileTime.from(1_234_567_891_234_567L, TimeUnit.NANOSECONDS));
    show("link", () -> Files.readSymbolicLink(link) + " " + link.toRealPath() + " " + Files.isSameFile(link, path));
    show("stat", () -> new TreeMap<>(Files.readAttributes(link, "unix:mode,nlink,size,lastModifiedTime,dev,owner,group")));
    show("store", () -> Files.getFileStore(path).type() + " " + Files.getFileStore(path).getBlockSize());
    var users = FileSystems.getDefault().getUserPrincipalLookupService();
    show("root", () -> users.lookupPrincipalByName("root").hashCode());
    show("nobody", () -> users.lookupPrincipalByGroupName("no such group"));
    show("exists", () -> Files.createDirectory(path));
    show("not a directory", () -> Files.size(path.resolve("x")));
    show("not a link", () -> Files.readSymbolicLink(path));
    show("not empty", () -> Files.deleteIfExists(dir));
    show("moved", () -> Files.move(path, dir.resolve("moved"), StandardCopyOption.ATOMIC_MOVE));
    show("dangling", () -> Files.readAllBytes(link));
  }

  static void zlib() throws Exception {
    byte[] text = "the same few words, again and again; ".repeat(300).getBytes();
    byte[] dictionary = "again and again".getBytes();
    Deflater deflater = new Deflater(1);
    deflater.setDictionary(dictionary);
    ByteBuffer packed = ByteBuffer.allocateDirect(2_000);
    deflater.setInput(text, 0, 5_000);
    deflater.deflate(packed, Deflater.SYNC_FLUSH);
    deflater.setLevel(9);
    deflater.setStrategy(Deflater.FILTERED);
    deflater.setInput(text, 5_000, text.length - 5_000);
    deflater.finish();
    while (!deflater.finished()) {
      deflater.deflate(packed);
    }
    for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
      sum.update(7);
      sum.update(text, 3, 1_000);
      sum.update(packed.duplicate().flip());
      show("checksum", sum::getValue);
    }
    Inflater inflater = new Inflater();
    byte[] unpacked = new byte[text.length + 1];
    inflater.setInput(packed.flip());
    show("dictionary", () -> inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
    show("wrong dictionary", Executors.callable(() -> inflater.setDictionary(text)));
    inflater.setDictionary(dictionary);
    show("inflated", () -> inflater.inflate(unpacked) + " " + inflater.finished() + " " + Arrays.mismatch(text, unpacked));
    inflater.reset();
    inflater.setInput(text);
    show("corrupt", () -> inflater.inflate(unpacked));
    show("consumed", inflater::getBytesRead);
    show("level", () -> new Deflater(99));
  }
}
