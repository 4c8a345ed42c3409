package dev.mortise.core.natives.platform.zip;

import dev.mortise.core.error.GuestThrow;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** The host's inflaters or deflaters, by the numbers that the guest takes for their addresses. */
final class ZlibStreams<T> {
  private final Map<Long, T> streams = new ConcurrentHashMap<>();
  private final AtomicLong lastNumber = new AtomicLong();

  private final BiConsumer<T, ByteBuffer> dictionarySetter;

  ZlibStreams(BiConsumer<T, ByteBuffer> dictionarySetter) {
    this.dictionarySetter = dictionarySetter;
  }

  void setDictionary(long number, ByteBuffer dictionary) {
    try {
      dictionarySetter.accept(get(number), dictionary);
    } catch (IllegalArgumentException e) {
      throw GuestThrow.illegalArgument(e.getMessage());
    }
  }

  long add(T stream) {
    long number = lastNumber.incrementAndGet();
    streams.put(number, stream);
    return number;
  }

  T get(long number) {
    return Objects.requireNonNull(streams.get(number));
  }

  T remove(long number) {
    return Objects.requireNonNull(streams.remove(number));
  }
}
