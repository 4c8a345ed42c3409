package dev.mortise.cli.tool;

import dev.mortise.core.code.Probes;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.memory.IdTable;
import dev.mortise.sync.thread.LockThread;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Numbers the places where locks are taken, so that a thread can name its own in one store. */
public final class LockSites implements Tool, Probes {
  private final Map<Site, Integer> numbers = new ConcurrentHashMap<>();
  private final IdTable<Site> sites = new IdTable<>();

  @Override
  public void attach(Vm vm) {}

  @Override
  public int lockSite(Method method, int bci) {
    return numberOf(Site.of(method, bci));
  }

  public Site get(int number) {
    return sites.get(number);
  }

  /** The site of the enter that the thread is in. Only the VM's own enters have no number yet. */
  public int ofEnter(LockThread thread) {
    return thread.lockSite != 0 ? thread.lockSite : ofCaller(thread);
  }

  /**
   * Where an anchored thread stands, looking through {@code wait}, {@code hashCode} and the like.
   */
  public int ofCaller(LockThread thread) {
    Site[] found = {Site.VM};
    ((JavaThread) thread)
        .visitActivations(
            (each, bci, _) -> {
              Method method = (Method) each;
              boolean skipped =
                  method.isHidden()
                      || method.holder().superClass() == null
                      || (method.isNative() && !method.isSynchronized());
              if (!skipped) {
                found[0] = Site.of(method, bci);
              }
              return skipped;
            });
    return numberOf(found[0]);
  }

  private int numberOf(Site site) {
    int number = numbers.computeIfAbsent(site, sites::add);
    if (number > LAST_LOCK_SITE) {
      throw new IllegalStateException("more than " + LAST_LOCK_SITE + " lock sites");
    }
    return number;
  }
}
