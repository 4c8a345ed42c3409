package dev.mortise.core.compiler;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.oop.Oop;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the entry for a receiver at a call site that sees many classes. */
final class Dispatch {
  private Dispatch() {}

  /** Null if the call would fail. */
  static @Nullable Method selectOrNull(Function<Klass, Method> selection, Klass receiver) {
    try {
      return selection.apply(receiver);
    } catch (GuestThrow failure) {
      return null;
    }
  }

  /** One slot of the vtables. */
  record Virtual(KlassTable klasses, int index) {
    Entry entry(int klassId) {
      return ((Method) klasses.get(klassId).vtable()[index]).entry;
    }
  }

  /** Tests whether a slot holds one method, and remembers the classes for which it does. */
  @SuppressWarnings("ArrayRecordComponent") // A record's fields are constants to the host.
  record Expected(Virtual slot, Method method, int[] klassIds) {
    private static final int SIZE = 32;

    Expected(Virtual slot, Method method) {
      this(slot, method, slot.klasses().ids().cache(new int[SIZE]));
    }

    boolean selects(int klassId) {
      return klassIds[klassId & (SIZE - 1)] == klassId || lookUp(klassId);
    }

    private boolean lookUp(int klassId) {
      boolean holds = method.equals(slot.klasses().get(klassId).vtable()[slot.index()]);
      if (holds && klassIds[klassId & (SIZE - 1)] == 0) {
        klassIds[klassId & (SIZE - 1)] = klassId;
      }
      return holds;
    }
  }

  /**
   * A cache in front of the itables, whose search is linear. It evicts nothing, so that threads
   * never fight over it.
   */
  @SuppressWarnings("ArrayRecordComponent") // A record's fields are constants to the host.
  record Cached(Vm vm, CallLink site, @Nullable Selection[] cache) {
    private static final int SIZE = 32;

    Cached(Vm vm, CallLink site) {
      this(vm, site, vm.klasses().ids().cache(new Selection[SIZE]));
    }

    Entry entry(int klassId) {
      Selection known = cache[klassId & (SIZE - 1)];
      return known != null && known.klassId() == klassId ? known.target().entry : miss(klassId);
    }

    private Entry miss(int klassId) {
      int home = klassId & (SIZE - 1);
      int overflow = home ^ (SIZE / 2);
      Selection known = cache[overflow];
      if (known != null && known.klassId() == klassId) {
        return known.target().entry;
      }
      try {
        Method target = site.select(vm.klasses().get(klassId));
        int slot = cache[home] == null ? home : overflow;
        if (cache[slot] == null) {
          cache[slot] = new Selection(klassId, target);
        }
        return target.entry;
      } catch (GuestThrow failure) {
        return new Entry() {
          @Override
          public long invoke(JavaThread self, long fp) {
            self.top = fp;
            vm.throwables().makePending(self, failure);
            throw GuestThrow.pending();
          }
        };
      }
    }
  }

  record Selection(int klassId, Method target) {}

  /**
   * A cache in front of {@code invokeBasic}, for a handle that is no constant. It evicts nothing.
   */
  @SuppressWarnings("ArrayRecordComponent") // A record's fields are constants to the host.
  record Linked(HandleLinkers linkers, HandleLinkers.Keys keys, @Nullable Keyed[] cache) {
    private static final int SIZE = 16;

    Linked(Vm vm) {
      this(
          vm.handleLinkers(), vm.handleLinkers().keys(), vm.klasses().ids().cache(new Keyed[SIZE]));
    }

    Entry entry(@Oop long handle) {
      long key = keys.ofHandle(handle);
      int slot = (int) (key ^ (key >>> Character.SIZE)) & (SIZE - 1);
      Keyed known = cache[slot];
      return known != null && known.key() == key ? known.target().entry : miss(key, slot);
    }

    private Entry miss(long key, int slot) {
      Method target = linkers.withKey(key);
      if (cache[slot] == null) {
        cache[slot] = new Keyed(key, target);
      }
      return target.entry;
    }
  }

  record Keyed(long key, Method target) {}
}
