package dev.mortise.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mortise.core.options.VmOptions;
import dev.mortise.heap.VmConfigurationException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** VMs that are closed in mid-flight leave nothing behind. The soak profile makes a hundred. */
@Timeout(value = 800, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LeakTest {
  private static final int VMS = Integer.getInteger("leak.vms", 3);
  private static final long MB = 1 << 20;

  /** The host's compilers and C heap grow by this much. Each guest touches over 32 MB. */
  private static final long RESIDENT_SLACK = 256 * MB;

  /** Each VM reserves several times this. */
  private static final long ADDRESS_SPACE_SLACK = 2048 * MB;

  @Test
  void vmsInTurnLeaveNoThreadDescriptorOrMemory() throws Exception {
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    List<WeakReference<Object>> heaps = new ArrayList<>(List.of(useOne(0)));
    settle(threads);
    int descriptors = descriptors();
    long addressSpace = status("VmSize");
    long resident = status("VmRSS");

    for (int i = 1; i < VMS; i++) {
      heaps.add(useOne(i));
    }
    settle(threads);

    assertThat(descriptors()).isLessThanOrEqualTo(descriptors);
    assertThat(heaps).as("VMs that the host still reaches").allMatch(heap -> heap.refersTo(null));
    assertThat(status("VmSize") - addressSpace).isLessThan(ADDRESS_SPACE_SLACK);
    assertThat(status("VmRSS") - resident).isLessThan(RESIDENT_SLACK);
  }

  @Test
  void aRefusedVmKeepsNoAddressSpace() throws IOException {
    VmOptions options = VmOptions.builder().maxHeapBytes(8192 * MB).lock("no-such").build();
    long before = status("VmSize");
    assertThatExceptionOfType(VmConfigurationException.class)
        .isThrownBy(() -> Mortise.create(options));
    assertThat(status("VmSize") - before).isLessThan(ADDRESS_SPACE_SLACK);
  }

  private static WeakReference<Object> useOne(int turn) {
    List<String> locks = List.copyOf(Mortise.lockNames());
    VmOptions options =
        Guests.options(OutputStream.nullOutputStream())
            .maxHeapBytes(4096 * MB)
            .lock(locks.get(turn % locks.size()))
            .build();
    try (Mortise vm = Mortise.create(options)) {
      vm.call(Guests.GUEST, "hoard");
      return new WeakReference<>(vm.vm().heap());
    }
  }

  /** Waits for the end of every thread that is new, but for the host JDK's own, and collects. */
  private static void settle(Set<Thread> earlier) throws InterruptedException, JMException {
    ThreadGroup own = Thread.currentThread().getThreadGroup();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!earlier.contains(thread) && own.equals(thread.getThreadGroup())) {
        assertThat(thread.join(Duration.ofSeconds(30)))
            .as(() -> thread + " ends; it is at " + Arrays.toString(thread.getStackTrace()))
            .isTrue();
      }
    }
    awaitHostCompilers();
    System.gc();
  }

  /** While the host compiles a generated class it keeps that class, and so its VM, alive. */
  private static void awaitHostCompilers() throws InterruptedException, JMException {
    ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    while (server
        .invoke(commands, "compilerQueue", null, null)
        .toString()
        .contains("dev.mortise")) {
      Thread.sleep(20);
    }
  }

  private static int descriptors() {
    return new File("/proc/self/fd").list().length;
  }

  private static long status(String name) throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(candidate -> candidate.startsWith(name + ":"))
            .findFirst()
            .orElseThrow();
    return Long.parseLong(line.replaceAll("\\D", "")) * 1024;
  }
}
