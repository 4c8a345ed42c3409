package dev.mortise.sync.word;

/**
 * Shared 64-bit words, by address. Protocols touch marks, lock records and monitors through nothing
 * else, so that a model checker can supply words of its own. The access modes are those of {@link
 * java.lang.invoke.VarHandle}.
 */
public interface Words {
  long get(long address);

  long getVolatile(long address);

  void set(long address, long value);

  void setRelease(long address, long value);

  void setVolatile(long address, long value);

  boolean compareAndSet(long address, long expected, long value);

  long getAndSet(long address, long value);

  long getAndAdd(long address, long delta);
}
