package dev.mortise.core.object;

import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import org.jspecify.annotations.Nullable;

/**
 * The interned strings, held weakly. It keeps a hash for each and no copy of the text, so its
 * weight in the host's heap does not depend on their lengths. No method reaches a safepoint.
 */
final class InternTable {
  interface Texts {
    boolean matches(@Oop long string, String text);
  }

  private static final int LEAST_SLOTS = 1 << 14;

  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private final Heap heap;
  private final Texts texts;
  private @Nullable Handle[] strings = new Handle[LEAST_SLOTS];
  private int[] hashes = new int[LEAST_SLOTS];

  /** The slots of dead strings too. */
  private int used;

  InternTable(Heap heap, Texts texts) {
    this.heap = heap;
    this.texts = texts;
  }

  /** Null if there is none. */
  synchronized @Oop long find(String text) {
    int hash = hashOf(text);
    for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
      Handle string = strings[slot];
      if (string == null) {
        return Oops.NULL;
      }
      if (hashes[slot] == hash && !isDead(string) && texts.matches(string.oop(), text)) {
        return string.oop();
      }
    }
  }

  /** Returns the string that has this text, which is the candidate unless there was one. */
  synchronized @Oop long enter(String text, @Oop long candidate) {
    long known = find(text);
    if (known != Oops.NULL) {
      return known;
    }
    if (used >= strings.length / 4 * 3) {
      rebuild();
    }
    place(heap.weakHandle(candidate), hashOf(text));
    return candidate;
  }

  /** Drops the dead, and leaves the table at most half full. */
  private void rebuild() {
    @Nullable Handle[] oldStrings = strings;
    int[] oldHashes = hashes;
    int live = 0;
    for (Handle string : oldStrings) {
      live += string == null || isDead(string) ? 0 : 1;
    }
    strings = new Handle[Math.max(LEAST_SLOTS, 4 * Integer.highestOneBit(live))];
    hashes = new int[strings.length];
    used = 0;
    for (int slot = 0; slot < oldStrings.length; slot++) {
      Handle string = oldStrings[slot];
      if (string != null && isDead(string)) {
        heap.release(string);
      } else if (string != null) {
        place(string, oldHashes[slot]);
      }
    }
  }

  private void place(Handle string, int hash) {
    int slot = firstSlot(hash);
    while (strings[slot] != null) {
      slot = nextSlot(slot);
    }
    strings[slot] = string;
    hashes[slot] = hash;
    used++;
  }

  /** Not {@code hashCode}, whose collisions are easily made, and would form one long run. */
  private static int hashOf(String text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = (Long.rotateLeft(hash, 5) ^ text.charAt(i)) * SCATTER;
    }
    return (int) (hash >>> Integer.SIZE);
  }

  private int firstSlot(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(strings.length - 1);
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (strings.length - 1);
  }

  private static boolean isDead(Handle string) {
    return string.oop() == Oops.NULL;
  }
}
