package dev.mortise.stress.model;

import dev.mortise.sync.word.NativeWords;
import dev.mortise.sync.word.Words;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The VM's real words, with a point before each access at which Lincheck may switch threads. It
 * cannot follow native memory, so the access itself is hidden from it, in {@link Memory}.
 */
final class ModelWords implements Words {
  /** Hidden from Lincheck. Only one thread runs at a time. */
  static final class Memory {
    private final Words words = new NativeWords();
    private final Set<Long> readSinceChange = new HashSet<>();
    private @Nullable Thread reader;
    private boolean spun;

    /** A spin loop's later looks at an unchanged word add no new interleaving. */
    @SuppressWarnings("ReferenceEquality")
    boolean isNews(long address) {
      if (reader != Thread.currentThread()) {
        reader = Thread.currentThread();
        readSinceChange.clear();
      }
      boolean news = readSinceChange.add(address) || !spun;
      spun = !news;
      return news;
    }

    void spin() {
      spun = true;
    }

    long read(long address) {
      return words.getVolatile(address);
    }

    long swap(long address, long value) {
      readSinceChange.clear();
      return words.getAndSet(address, value);
    }
  }

  final Memory memory = new Memory();

  /** Reading a shared field is what offers Lincheck a switch. */
  @SuppressWarnings("FieldCanBeFinal")
  private volatile long switchPoint;

  @Override
  public long get(long address) {
    return memory.read(memory.isNews(address) ? address + switchPoint : address);
  }

  @Override
  public long getVolatile(long address) {
    return get(address);
  }

  @Override
  public void set(long address, long value) {
    getAndSet(address, value);
  }

  @Override
  public void setRelease(long address, long value) {
    getAndSet(address, value);
  }

  @Override
  public void setVolatile(long address, long value) {
    getAndSet(address, value);
  }

  @Override
  public boolean compareAndSet(long address, long expected, long value) {
    if (memory.read(address + switchPoint) != expected) {
      return false;
    }
    memory.swap(address, value);
    return true;
  }

  @Override
  public long getAndSet(long address, long value) {
    return memory.swap(address + switchPoint, value);
  }

  @Override
  public long getAndAdd(long address, long delta) {
    return memory.swap(address, memory.read(address + switchPoint) + delta);
  }
}
