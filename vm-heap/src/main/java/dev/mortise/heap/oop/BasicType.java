package dev.mortise.heap.oop;

/** The kinds of value that a field, an array element or a method result can have. */
public enum BasicType {
  BOOLEAN('Z', "boolean", 1),
  CHAR('C', "char", 2),
  FLOAT('F', "float", 4),
  DOUBLE('D', "double", 8),
  BYTE('B', "byte", 1),
  SHORT('S', "short", 2),
  INT('I', "int", 4),
  LONG('J', "long", 8),
  OBJECT('L', "java.lang.Object", 0),
  VOID('V', "void", 0);

  private final char descriptor;
  private final String javaName;

  /** Zero for a reference, whose width is the object model's to say. */
  final int primitiveBytes;

  BasicType(char descriptor, String javaName, int primitiveBytes) {
    this.descriptor = descriptor;
    this.javaName = javaName;
    this.primitiveBytes = primitiveBytes;
  }

  /** Returns the type of a field descriptor that starts with this character. */
  public static BasicType of(char descriptor) {
    return switch (descriptor) {
      case 'Z' -> BOOLEAN;
      case 'C' -> CHAR;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      case 'B' -> BYTE;
      case 'S' -> SHORT;
      case 'I' -> INT;
      case 'J' -> LONG;
      case 'L', '[' -> OBJECT;
      case 'V' -> VOID;
      default -> throw new IllegalArgumentException("No type starts with '" + descriptor + "'");
    };
  }

  public char descriptor() {
    return descriptor;
  }

  public String javaName() {
    return javaName;
  }
}
