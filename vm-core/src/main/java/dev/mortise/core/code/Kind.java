package dev.mortise.core.code;

import dev.mortise.heap.oop.BasicType;
import java.util.List;

/** What a register holds, in the order in which the JVM's opcodes list the types. */
public enum Kind {
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  REFERENCE;

  public static final List<Kind> ALL = List.of(values());

  /** The type must not be void. */
  public static Kind of(BasicType type) {
    return switch (type) {
      case BOOLEAN, BYTE, CHAR, SHORT, INT -> INT;
      case LONG -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case OBJECT -> REFERENCE;
      case VOID -> throw new IllegalArgumentException("void has no kind");
    };
  }

  /** The local variables or stack words that bytecode spends on it. */
  public int bytecodeSlots() {
    return this == LONG || this == DOUBLE ? 2 : 1;
  }
}
