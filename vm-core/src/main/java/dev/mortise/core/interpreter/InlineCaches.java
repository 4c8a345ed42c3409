package dev.mortise.core.interpreter;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Remembers receivers at call sites, and forgets those whose classes are unloaded. */
final class InlineCaches {
  private final KlassTable klasses;
  private final Set<CallLink> withUnloadableReceivers =
      Collections.newSetFromMap(new WeakHashMap<>());
  private final Set<ClassLoaderData> justUnloaded = new HashSet<>();

  InlineCaches(Vm vm) {
    klasses = vm.klasses();
    vm.loaderGraph().onUnload(justUnloaded::add);
    vm.heap().onCollection(_ -> forgetUnloaded());
  }

  /** The method for a receiver class that the site does not remember. */
  Method select(CallLink site, int klassId) {
    Klass klass = klasses.get(klassId);
    Method target = site.select(klass);
    if (!site.megamorphic) {
      remember(site, new CallLink.Receiver(klassId, klass, target));
    }
    return target;
  }

  private synchronized void remember(CallLink site, CallLink.Receiver receiver) {
    if (site.rememberedTarget(receiver.klassId()) != null) {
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
  private synchronized void forgetUnloaded() {
    if (justUnloaded.isEmpty()) {
      return;
    }
    for (CallLink site : withUnloadableReceivers) {
      site.first = unlessUnloaded(site.first);
      site.second = unlessUnloaded(site.second);
    }
    justUnloaded.clear();
  }

  private CallLink.@Nullable Receiver unlessUnloaded(CallLink.@Nullable Receiver receiver) {
    return receiver == null || justUnloaded.contains(receiver.klass().loaderData())
        ? null
        : receiver;
  }
}
