package dev.mortise.core.natives.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.Mortise;
import dev.mortise.core.options.Program;
import dev.mortise.core.options.StandardStreams;
import dev.mortise.core.options.VmOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An embedded VM has its own standard streams, and gives back what its guest left open. */
@Timeout(60)
class VmResourcesTest {
  /** Leaves a file, a mapping and a directory open, and a thread waiting in the kernel. */
  public static final class Careless {
    private static final List<Object> KEPT = new ArrayList<>();

    private Careless() {}

    @SuppressWarnings("StreamResourceLeak")
    public static void main(String[] arguments) throws Exception {
      Path file = Path.of(arguments[0]);
      FileChannel channel = FileChannel.open(file);
      KEPT.add(channel);
      KEPT.add(channel.map(FileChannel.MapMode.READ_ONLY, 0, 1));
      KEPT.add(Files.newDirectoryStream(file.getParent()));
      Pipe pipe = Pipe.open();
      Thread.ofPlatform().daemon().start(() -> waitForever(pipe));
      System.out.print(System.in.available() + new String(System.in.readAllBytes(), UTF_8));
      new FileOutputStream(FileDescriptor.err).getChannel().write(UTF_8.encode("by channel"));
      try {
        System.load(file.toString());
      } catch (UnsatisfiedLinkError refused) {
        System.out.print(" " + refused.getMessage());
      }
      Thread.sleep(100);
    }

    private static void waitForever(Pipe pipe) {
      try {
        pipe.source().read(ByteBuffer.allocate(1));
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Test
  void closingTheVmReleasesEverything(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.toRealPath().resolve("libdata.so"), "x");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Path classes =
        Path.of(Careless.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    VmOptions options =
        VmOptions.builder()
            .maxHeapBytes(64 << 20)
            .property("java.class.path", classes.toString())
            .property("jdk.module.enable.native.access.0", "ALL-UNNAMED")
            .streams(new StandardStreams(new ByteArrayInputStream("in".getBytes(UTF_8)), out, err))
            .build();

    try (Mortise vm = Mortise.create(options)) {
      Program program =
          new Program(Program.Kind.CLASS, Careless.class.getName(), List.of(file.toString()));
      assertThat(vm.run(program)).isZero();
      assertThat(openFiles()).contains(file, file.getParent());
      assertThat(mappings()).contains(file.toString());
    }

    assertThat(out.toString(UTF_8)).startsWith("2in ").contains("does not load JNI libraries");
    assertThat(err.toString(UTF_8)).isEqualTo("by channel");
    assertThat(openFiles()).doesNotContain(file, file.getParent());
    assertThat(mappings()).doesNotContain(file.toString());
  }

  private static List<Path> openFiles() throws IOException {
    List<Path> targets = new ArrayList<>();
    for (File link : new File("/proc/self/fd").listFiles()) {
      targets.add(link.getCanonicalFile().toPath());
    }
    return targets;
  }

  private static String mappings() throws IOException {
    return Files.readString(Path.of("/proc/self/maps"));
  }
}
