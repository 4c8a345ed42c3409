package dev.mortise.core.natives;

import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The entries that call C functions, by the numbers that the guest takes for their addresses. */
public final class DowncallStubs {
  private final GuestObjects objects;
  private final Map<Long, Entry> stubs = new ConcurrentHashMap<>();
  private final AtomicLong lastNumber = new AtomicLong();

  public DowncallStubs(Vm vm) {
    objects = vm.objects();
  }

  public long add(Entry stub) {
    long number = lastNumber.incrementAndGet();
    stubs.put(number, stub);
    return number;
  }

  public boolean remove(long number) {
    return stubs.remove(number) != null;
  }

  /** The entry of {@code MethodHandle.linkToNative}, whose last argument names the stub. */
  Entry linkToNative(Method method) {
    int last = method.argumentCount() - 1;
    return new Entry() {
      @Override
      public long invoke(JavaThread self, long fp) {
        long number = objects.get(Frame.argument(fp, last), "downcallStubAddress");
        return Objects.requireNonNull(stubs.get(number)).invoke(self, fp);
      }
    };
  }
}
