package dev.mortise.core.verify;

import dev.mortise.core.error.GuestThrow;

/** A cursor over bytes that nobody has checked yet. */
final class Input {
  private final byte[] bytes;
  private String className;
  private int position;

  Input(byte[] bytes, int position, String className) {
    this.bytes = bytes;
    this.position = position;
    this.className = className;
  }

  byte[] bytes() {
    return bytes;
  }

  int position() {
    return position;
  }

  void nameClass(String name) {
    className = name;
  }

  int u1() {
    return bytes[skip(1)] & 0xFF;
  }

  int u2() {
    return u2At(skip(2));
  }

  int u4() {
    return u2() << 16 | u2();
  }

  int u2At(int offset) {
    return (bytes[offset] & 0xFF) << 8 | (bytes[offset + 1] & 0xFF);
  }

  void replaceU2(int offset, int value) {
    bytes[offset] = (byte) (value >> 8);
    bytes[offset + 1] = (byte) value;
  }

  /** Returns where the skipped bytes start. */
  int skip(int count) {
    if (count < 0 || count > bytes.length - position) {
      throw GuestThrow.classFormat("Truncated class file");
    }
    position += count;
    return position - count;
  }

  void require(boolean condition, String fault) {
    if (!condition) {
      throw malformed(fault);
    }
  }

  GuestThrow malformed(String fault) {
    return GuestThrow.classFormat(fault + " in class file " + className);
  }

  GuestThrow illegal(String what, String text) {
    return GuestThrow.classFormat("Illegal " + what + " \"" + text + "\" in class " + className);
  }
}
