package dev.mortise.core.classfile;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** The attribute table that starts, with its count, at {@code offset}. */
public record Attributes(ClassReader reader, ConstantPool pool, int offset) {
  public static final int ABSENT = -1;
  public static final String ANNOTATIONS = "RuntimeVisibleAnnotations";
  public static final String TYPE_ANNOTATIONS = "RuntimeVisibleTypeAnnotations";

  /** The offset of the attribute's content, or {@link #ABSENT}. */
  public int find(String name) {
    return findAfter(name, 0);
  }

  /** Like {@link #find}, among the attributes whose content lies past {@code previous}. */
  public int findAfter(String name, int previous) {
    int at = offset + 2;
    for (int left = reader.readUnsignedShort(offset); left > 0; left--) {
      if (at + 6 > previous && pool.textAt(at).equals(name)) {
        return existsIn(reader.readUnsignedShort(6), name) ? at + 6 : ABSENT;
      }
      at += 6 + reader.readInt(at + 2);
    }
    return ABSENT;
  }

  /** An attribute means nothing in a class file that is older than it. */
  public static boolean existsIn(int majorVersion, String name) {
    return majorVersion >= Opcodes.V17
        || majorVersion
            >= switch (name) {
              case "Signature",
                  "EnclosingMethod",
                  "AnnotationDefault",
                  "RuntimeVisibleParameterAnnotations",
                  ANNOTATIONS,
                  TYPE_ANNOTATIONS ->
                  Opcodes.V1_5;
              case "StackMapTable" -> Opcodes.V1_6;
              case "BootstrapMethods" -> Opcodes.V1_7;
              case "NestHost", "NestMembers" -> Opcodes.V11;
              case "Record" -> Opcodes.V16;
              case "PermittedSubclasses" -> Opcodes.V17;
              default -> 0;
            };
  }

  /** The offset just past the table. */
  public int end() {
    int at = offset + 2;
    for (int left = reader.readUnsignedShort(offset); left > 0; left--) {
      at += 6 + reader.readInt(at + 2);
    }
    return at;
  }

  public byte @Nullable [] bytes(String name) {
    int at = find(name);
    return at == ABSENT ? null : reader.readBytes(at, reader.readInt(at - 4));
  }

  /** The value of an attribute that holds one text, such as Signature. */
  public @Nullable String text(String name) {
    int at = find(name);
    return at == ABSENT ? null : pool.textAt(at);
  }

  /** The value of an attribute that holds one pool index; 0 if it is absent. */
  public int index(String name) {
    int at = find(name);
    return at == ABSENT ? 0 : reader.readUnsignedShort(at);
  }

  /** The value of an attribute that holds a list of pool indexes; empty if it is absent. */
  public int[] indexes(String name) {
    int at = find(name);
    return at == ABSENT ? new int[0] : indexesAt(at);
  }

  int[] indexesAt(int at) {
    int[] indexes = new int[reader.readUnsignedShort(at)];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = reader.readUnsignedShort(at + 2 + 2 * i);
    }
    return indexes;
  }

  public boolean hasAnnotation(String descriptor) {
    return annotation(descriptor) != ABSENT;
  }

  /** The offset of the visible annotation of that type, or {@link #ABSENT}. */
  public int annotation(String descriptor) {
    int table = find(ANNOTATIONS);
    if (table == ABSENT) {
      return ABSENT;
    }
    int at = table + 2;
    for (int left = reader.readUnsignedShort(table); left > 0; left--) {
      if (pool.textAt(at).equals(descriptor)) {
        return at;
      }
      at = skipAnnotation(at);
    }
    return ABSENT;
  }

  private int skipAnnotation(int annotation) {
    int at = annotation + 4;
    for (int left = reader.readUnsignedShort(annotation + 2); left > 0; left--) {
      at = skipValue(at + 2);
    }
    return at;
  }

  private int skipValue(int value) {
    return switch (reader.readByte(value)) {
      case 'e' -> value + 5;
      case '@' -> skipAnnotation(value + 1);
      case '[' -> {
        int at = value + 3;
        for (int left = reader.readUnsignedShort(value + 1); left > 0; left--) {
          at = skipValue(at);
        }
        yield at;
      }
      default -> value + 3;
    };
  }
}
