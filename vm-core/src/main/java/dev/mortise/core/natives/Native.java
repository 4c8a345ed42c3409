package dev.mortise.core.natives;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a public method that implements a guest's native method.
 *
 * <p>Its parameters are: optionally the current {@code JavaThread}; optionally the receiver; then
 * the guest's parameters. A primitive keeps its type. A reference may be taken as
 *
 * <ul>
 *   <li>{@code @Oop long}, which is dead after the first allocation, guest call or block;
 *   <li>{@code Handle}, which is never null itself and follows the object;
 *   <li>{@code String} or {@code byte[]}, a host copy, null for null;
 *   <li>{@code Klass}, for a Class object; null is a NullPointerException.
 * </ul>
 *
 * <p>A reference is returned as {@code @Oop long}, {@code String}, {@code byte[]} or {@code Klass}.
 * Handles made during the call are released after it. Errors are thrown as {@code GuestThrow}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Native {
  /**
   * The guest methods' names, where they differ from this method's. Overloads go by their shape or,
   * where that is the same, by a descriptor after the name.
   */
  String[] value() default {};

  /**
   * Promises that the method never reaches a safepoint, makes no handle and does not look at the
   * stack. It is called without a frame, and compiled code calls it directly.
   */
  boolean leaf() default false;

  /** The guest's method has bytecode, and this one, which behaves the same, runs in its place. */
  boolean intrinsic() default false;
}
