package dev.mortise.core.object;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import java.nio.charset.StandardCharsets;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Converts between guest and host strings, and interns the guest's. */
public final class Strings {
  private static final byte LATIN1 = 0;
  private static final byte UTF16 = 1;

  private final GuestObjects objects;
  private final ObjectModel model;
  private final int valueOffset;
  private final int coderOffset;
  private final InternTable interned;

  public Strings(GuestObjects objects) {
    this.objects = objects;
    model = objects.model();
    valueOffset = objects.core().string.field("value").offset();
    coderOffset = objects.core().string.field("coder").offset();
    interned = new InternTable(objects.heap(), this::hasText);
  }

  /** A host copy; throws the guest's NullPointerException for null. */
  public String toHost(@Oop long string) {
    long value = model.getRef(GuestObjects.nonNull(string), valueOffset);
    if (model.getByte(string, coderOffset) == LATIN1) {
      return new String(objects.bytes(value), StandardCharsets.ISO_8859_1);
    }
    // Not through a charset, which would replace lone surrogates.
    char[] chars = new char[model.arrayLength(value) / 2];
    UNSAFE.copyMemory(
        null,
        model.elementAddress(value, BasicType.BYTE, 0),
        chars,
        Unsafe.ARRAY_CHAR_BASE_OFFSET,
        2L * chars.length);
    return new String(chars);
  }

  public @Nullable String toHostOrNull(@Oop long string) {
    return string == Oops.NULL ? null : toHost(string);
  }

  private boolean hasText(@Oop long string, String text) {
    long value = model.getRef(string, valueOffset);
    int shift = model.getByte(string, coderOffset);
    if (model.arrayLength(value) >> shift != text.length()) {
      return false;
    }
    long bytes = model.elementAddress(value, BasicType.BYTE, 0);
    for (int i = 0; i < text.length(); i++) {
      int unit =
          shift == LATIN1 ? UNSAFE.getByte(bytes + i) & 0xFF : UNSAFE.getChar(bytes + 2L * i);
      if (unit != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** A new guest string, or null for null. */
  public @Oop long create(JavaThread self, @Nullable String text) {
    if (text == null) {
      return Oops.NULL;
    }
    boolean latin1 = isLatin1(text);
    try (HandleScope _ = self.handleScope()) {
      Handle value =
          self.handle(
              latin1
                  ? objects.newBytes(self, text.getBytes(StandardCharsets.ISO_8859_1))
                  : utf16(self, text));
      long string = objects.newInstance(self, objects.core().string);
      model.putRef(string, valueOffset, value.oop());
      model.putByte(string, coderOffset, latin1 ? LATIN1 : UTF16);
      UNSAFE.storeStoreFence();
      return string;
    }
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  private @Oop long utf16(JavaThread self, String text) {
    long value = objects.newArray(self, BasicType.BYTE, 2 * text.length());
    UNSAFE.copyMemory(
        text.toCharArray(),
        Unsafe.ARRAY_CHAR_BASE_OFFSET,
        null,
        model.elementAddress(value, BasicType.BYTE, 0),
        2L * text.length());
    return value;
  }

  /** The one guest string with this text. */
  public @Oop long intern(JavaThread self, String text) {
    long known = interned.find(text);
    return known != Oops.NULL ? known : interned.enter(text, create(self, text));
  }

  /** {@code String.intern}. */
  public @Oop long intern(@Oop long string) {
    return interned.enter(toHost(string), string);
  }
}
