package dev.mortise.core.interpreter;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.meta.Method;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers receivers at call sites, and forgets those whose classes are unloaded. */
final class InlineCaches {
  private final KlassTable klasses;
  private final Set<CallLink> withUnloadableReceivers =
      Collections.newSetFromMap(new java.util.WeakHashMap<>());

  InlineCaches(KlassTable klasses) {
    this.klasses = klasses;
  }

  /** The target for a receiver other than the site's first. */
  Method miss(CallLink site, int klassId) {
    CallLink.Receiver second = site.second;
    if (second != null && second.klassId() == klassId) {
      return second.target();
    }
    Klass klass = klasses.get(klassId);
    Method target = site.select(klass);
    if (!site.megamorphic) {
      remember(site, new CallLink.Receiver(klassId, klass, target));
    }
    return target;
  }

  private synchronized void remember(CallLink site, CallLink.Receiver receiver) {
    if (receiver.isSameAs(site.first) || receiver.isSameAs(site.second)) {
      return;
    }
    if (site.first == null) {
      site.first = receiver;
    } else if (site.second == null) {
      site.second = receiver;
    } else {
      site.megamorphic = true;
    }
    if (!receiver.klass().loaderData().isPermanent()) {
      withUnloadableReceivers.add(site);
    }
  }

  /** World stopped: a cache must not keep a dead class's metadata alive. */
  synchronized void forget(Set<ClassLoaderData> dead) {
    for (CallLink site : withUnloadableReceivers) {
      site.first = unlessDead(site.first, dead);
      site.second = unlessDead(site.second, dead);
    }
  }

  private static CallLink.@Nullable Receiver unlessDead(
      CallLink.@Nullable Receiver receiver, Set<ClassLoaderData> dead) {
    return receiver == null || dead.contains(receiver.klass().loaderData()) ? null : receiver;
  }
}
