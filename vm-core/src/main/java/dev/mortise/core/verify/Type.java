package dev.mortise.core.verify;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A verification type (JVMS 4.10.1.2). A long or a double is followed by a {@link #HALF}. */
final class Type {
  enum Kind {
    /** One of the constants below, compared by identity. */
    BASIC,
    /** A class or an array, by the name that a class entry would hold. */
    NAMED,
    /** The result of the {@code new} at some position, before its constructor has run. */
    UNINITIALIZED,
    /** Any of several named types. Inference merges to this, so that it loads no class. */
    UNION
  }

  static final Type TOP = basic("top");
  static final Type INT = basic("integer");
  static final Type FLOAT = basic("float");
  static final Type LONG = basic("long");
  static final Type DOUBLE = basic("double");
  static final Type HALF = basic("second half");
  static final Type NULL = basic("null");
  static final Type OBJECT = named("java/lang/Object");
  static final Type THROWABLE = named("java/lang/Throwable");
  static final Type UNINITIALIZED_THIS = uninitialized(-1);

  private final Kind kind;
  private final String name;
  private final int position;
  private final Set<Type> members;

  private Type(Kind kind, String name, int position, Set<Type> members) {
    this.kind = kind;
    this.name = name;
    this.position = position;
    this.members = members;
  }

  private static Type basic(String name) {
    return new Type(Kind.BASIC, name, 0, Set.of());
  }

  static Type named(String name) {
    return new Type(Kind.NAMED, name, 0, Set.of());
  }

  static Type uninitialized(int position) {
    return new Type(Kind.UNINITIALIZED, "", position, Set.of());
  }

  /** The type of a value that a field descriptor declares. */
  static Type of(String descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'L' -> named(descriptor.substring(1, descriptor.length() - 1));
      case '[' -> named(descriptor);
      default -> ofLetter(descriptor.charAt(0));
    };
  }

  static Type ofLetter(char letter) {
    return switch (letter) {
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      case 'L' -> OBJECT;
      default -> INT;
    };
  }

  Kind kind() {
    return kind;
  }

  String name() {
    return name;
  }

  /** Where the {@code new} of an uninitialised type stands. */
  int position() {
    return position;
  }

  /** A union's members, or else this type alone. */
  Set<Type> alternatives() {
    return kind == Kind.UNION ? members : Set.of(this);
  }

  int slots() {
    return equals(LONG) || equals(DOUBLE) ? 2 : 1;
  }

  /** Appends this type's one or two slots. */
  void addTo(List<Type> slots) {
    slots.add(this);
    if (slots() == 2) {
      slots.add(HALF);
    }
  }

  boolean isReference() {
    return kind != Kind.BASIC || equals(NULL);
  }

  boolean isArray() {
    return name.startsWith("[");
  }

  /** Whether it is an array of references. */
  boolean hasReferenceElements() {
    return isArray() && name.length() > 2;
  }

  Type element() {
    return of(name.substring(1));
  }

  Type arrayOf() {
    return named(isArray() ? "[" + name : "[L" + name + ";");
  }

  int dimensions() {
    return name.lastIndexOf('[') + 1;
  }

  /** The least type that covers both; this very object if it does. */
  Type merge(Type other) {
    if (equals(other) || equals(TOP)) {
      return this;
    }
    if (!isReference()
        || !other.isReference()
        || kind == Kind.UNINITIALIZED
        || other.kind == Kind.UNINITIALIZED) {
      return TOP;
    }
    if (equals(NULL)) {
      return other;
    }
    if (other.equals(NULL) || alternatives().containsAll(other.alternatives())) {
      return this;
    }
    Set<Type> union = new LinkedHashSet<>(alternatives());
    union.addAll(other.alternatives());
    return new Type(Kind.UNION, "", 0, union);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof Type other
            && kind != Kind.BASIC
            && kind == other.kind
            && position == other.position
            && name.equals(other.name)
            && (kind != Kind.UNION || members.equals(other.members)));
  }

  @Override
  public int hashCode() {
    return name.hashCode() + position;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case BASIC -> name;
      case NAMED -> "'" + name + "'";
      case UNINITIALIZED -> position < 0 ? "uninitializedThis" : "uninitialized " + position;
      case UNION -> members.toString();
    };
  }
}
