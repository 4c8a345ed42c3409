package dev.mortise.core.options;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mortise.heap.HeapModule;
import dev.mortise.heap.Layouts;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is fixed when a VM boots.
 *
 * @param lock the name of the lock strategy
 * @param collector the name of the garbage collector
 * @param header the name of the object header, one of {@link Layouts#HEADERS}
 * @param references the kind of reference, one of {@link Layouts#REFERENCES}
 * @param maxHeapBytes the limit of the guest heap
 * @param initialHeapBytes the heap's first size, or 0 to let the collector choose
 * @param stackBytes the size of a guest stack, unless its thread asks for another
 * @param gcStress collect and verify the heap every so many allocations, or 0 for never
 * @param countLocks whether lock events are counted, which slows locking
 * @param properties the guest's system properties, in order. As in HotSpot, the class path and the
 *     module options travel here: {@code java.class.path}, {@code jdk.module.addopens.0} and so on
 * @param assertions the {@code -ea} and {@code -da} switches, in order
 * @param systemAssertions whether the JDK's own assertions are enabled
 * @param inputArguments what the guest's {@code RuntimeMXBean} reports as the VM's options
 */
public record VmOptions(
    String lock,
    String collector,
    String header,
    String references,
    long maxHeapBytes,
    long initialHeapBytes,
    long stackBytes,
    ExecutionMode mode,
    int gcStress,
    boolean countLocks,
    Map<String, String> properties,
    List<AssertionSwitch> assertions,
    boolean systemAssertions,
    List<String> inputArguments,
    StandardStreams streams) {

  public static final String DEFAULT_LOCK = "biased";

  /**
   * The compact header has no room for a bias, and gets the strategy that HotSpot pairs it with.
   */
  private static final String COMPACT_LOCK = "lock-stack";

  private static final long DEFAULT_STACK_BYTES = 1L << 20;

  /** Compressed references reach 32 GB, less what lies below the heap. */
  private static final long LARGEST_DEFAULT_HEAP_BYTES = 30L << 30;

  public VmOptions {
    properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    assertions = List.copyOf(assertions);
    inputArguments = List.copyOf(inputArguments);
  }

  public boolean previewEnabled() {
    return inputArguments.contains("--enable-preview");
  }

  /** The strategy of a VM with this header, unless another is chosen. */
  public static String defaultLock(String header) {
    return header.equals("compact") ? COMPACT_LOCK : DEFAULT_LOCK;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Collects options; each one that is left alone keeps its default. */
  public static final class Builder {
    private @Nullable String lock;
    private String header = Layouts.DEFAULT_HEADER;
    private String references = Layouts.DEFAULT_REFERENCES;
    private String collector = HeapModule.DEFAULT_COLLECTOR;
    private long maxHeapBytes;
    private long initialHeapBytes;
    private long stackBytes = DEFAULT_STACK_BYTES;
    private ExecutionMode mode = ExecutionMode.MIXED;
    private int gcStress;
    private boolean countLocks;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<AssertionSwitch> assertions = new ArrayList<>();
    private boolean systemAssertions;
    private List<String> inputArguments = List.of();
    private @Nullable StandardStreams streams;

    private Builder() {}

    @CanIgnoreReturnValue
    public Builder lock(String lock) {
      this.lock = lock;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder collector(String collector) {
      this.collector = collector;
      return this;
    }

    /**
     * {@code classic64}, which is the default, {@code wide}, {@code classic32} or {@code compact}.
     */
    @CanIgnoreReturnValue
    public Builder header(String header) {
      this.header = header;
      return this;
    }

    /** {@code direct}, which is the default, or {@code handle}. */
    @CanIgnoreReturnValue
    public Builder references(String references) {
      this.references = references;
      return this;
    }

    /**
     * The folders and jars of the guest's system class loader. The default is the current folder.
     */
    @CanIgnoreReturnValue
    public Builder classPath(Path... entries) {
      StringJoiner joined = new StringJoiner(File.pathSeparator);
      for (Path entry : entries) {
        if (entry.toString().contains(File.pathSeparator)) {
          throw new IllegalArgumentException("a class path entry cannot contain ':': " + entry);
        }
        joined.add(entry.toString());
      }
      return property("java.class.path", joined.toString());
    }

    /** The default is a quarter of the machine's memory, and at most 30 GB. */
    @CanIgnoreReturnValue
    public Builder maxHeapBytes(long maxHeapBytes) {
      this.maxHeapBytes = maxHeapBytes;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder initialHeapBytes(long initialHeapBytes) {
      this.initialHeapBytes = initialHeapBytes;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder stackBytes(long stackBytes) {
      this.stackBytes = stackBytes;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder mode(ExecutionMode mode) {
      this.mode = mode;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder gcStress(int gcStress) {
      this.gcStress = gcStress;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder countLocks(boolean countLocks) {
      this.countLocks = countLocks;
      return this;
    }

    /** Adds or replaces one system property. */
    @CanIgnoreReturnValue
    public Builder property(String key, String value) {
      properties.put(key, value);
      return this;
    }

    /** Adds a system property, unless it is already set. */
    @CanIgnoreReturnValue
    public Builder propertyIfAbsent(String key, String value) {
      properties.putIfAbsent(key, value);
      return this;
    }

    /** Adds or replaces system properties. */
    @CanIgnoreReturnValue
    public Builder properties(Map<String, String> added) {
      properties.putAll(added);
      return this;
    }

    /** Adds a switch, which overrides the earlier ones. */
    @CanIgnoreReturnValue
    public Builder assertion(AssertionSwitch added) {
      assertions.add(added);
      return this;
    }

    @CanIgnoreReturnValue
    public Builder systemAssertions(boolean systemAssertions) {
      this.systemAssertions = systemAssertions;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder inputArguments(List<String> inputArguments) {
      this.inputArguments = inputArguments;
      return this;
    }

    /** The default is the process's own streams. */
    @CanIgnoreReturnValue
    public Builder streams(StandardStreams streams) {
      this.streams = streams;
      return this;
    }

    public VmOptions build() {
      return new VmOptions(
          lock != null ? lock : defaultLock(header),
          collector,
          header,
          references,
          maxHeapBytes != 0 ? maxHeapBytes : Math.max(defaultMaxHeapBytes(), initialHeapBytes),
          initialHeapBytes,
          stackBytes,
          mode,
          gcStress,
          countLocks,
          properties,
          assertions,
          systemAssertions,
          inputArguments,
          streams != null ? streams : StandardStreams.ofProcess());
    }

    private static long defaultMaxHeapBytes() {
      long wholeMegabytes = (MachineMemory.bytes() / 4) & -(1L << 20);
      return Math.min(wholeMegabytes, LARGEST_DEFAULT_HEAP_BYTES);
    }
  }
}
