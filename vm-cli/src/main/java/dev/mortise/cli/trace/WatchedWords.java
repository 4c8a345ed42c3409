package dev.mortise.cli.trace;

import dev.mortise.sync.word.Words;
import java.util.function.BooleanSupplier;

/** Mark words whose every write passes through a watcher. */
record WatchedWords(Words words, Watcher watcher) implements Words {
  interface Watcher {
    /** Runs the write, which tells whether it took place, and returns that. */
    boolean write(long address, long value, BooleanSupplier write);
  }

  @Override
  public long get(long address) {
    return words.get(address);
  }

  @Override
  public long getVolatile(long address) {
    return words.getVolatile(address);
  }

  @Override
  public void set(long address, long value) {
    setVolatile(address, value);
  }

  @Override
  public void setRelease(long address, long value) {
    setVolatile(address, value);
  }

  @Override
  public void setVolatile(long address, long value) {
    watcher.write(
        address,
        value,
        () -> {
          words.setVolatile(address, value);
          return true;
        });
  }

  @Override
  public boolean compareAndSet(long address, long expected, long value) {
    return watcher.write(address, value, () -> words.compareAndSet(address, expected, value));
  }

  @Override
  public long getAndSet(long address, long value) {
    long old;
    do {
      old = getVolatile(address);
    } while (!compareAndSet(address, old, value));
    return old;
  }

  @Override
  public long getAndAdd(long address, long delta) {
    long old;
    do {
      old = getVolatile(address);
    } while (!compareAndSet(address, old, old + delta));
    return old;
  }
}
