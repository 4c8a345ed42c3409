package dev.mortise.core.natives.platform.zip;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The host's inflaters or deflaters, by the numbers that the guest takes for their addresses. */
final class ZlibStreams<T> {
  private final Map<Long, T> streams = new ConcurrentHashMap<>();
  private final AtomicLong lastNumber = new AtomicLong();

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
