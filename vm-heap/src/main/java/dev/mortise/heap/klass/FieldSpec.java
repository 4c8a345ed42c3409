package dev.mortise.heap.klass;

import dev.mortise.heap.oop.BasicType;

/**
 * What decides a field's place.
 *
 * @param contendedGroup {@link #NOT_CONTENDED}, {@link #OWN_GROUP}, or a positive number that the
 *     fields of one {@code @Contended} group share
 */
public record FieldSpec(BasicType type, boolean isStatic, int contendedGroup) {
  public static final int NOT_CONTENDED = -1;
  public static final int OWN_GROUP = 0;
}
