package dev.mortise.core.meta;

import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.heap.oop.BasicType;
import java.lang.reflect.Modifier;

/**
 * A field of a loaded class.
 *
 * @param index its position among the holder's fields
 * @param offset from the start of an instance, or of the holder's mirror if it is static
 */
public record Field(JavaClass holder, MemberInfo info, int index, BasicType type, int offset) {
  public String name() {
    return info.name();
  }

  public String descriptor() {
    return info.descriptor();
  }

  public int accessFlags() {
    return info.accessFlags();
  }

  public boolean isStatic() {
    return Modifier.isStatic(accessFlags());
  }

  public boolean isFinal() {
    return Modifier.isFinal(accessFlags());
  }

  public boolean isVolatile() {
    return Modifier.isVolatile(accessFlags());
  }

  /** Whether not even reflection may change it. */
  public boolean isTrustedFinal() {
    return isFinal() && (isStatic() || holder.isHidden() || holder.isRecord());
  }

  /** Whether the JDK promises that it changes at most once, from its default value. */
  public boolean isStable() {
    return holder.isPrivileged()
        && info.attributes().hasAnnotation("Ljdk/internal/vm/annotation/Stable;");
  }
}
