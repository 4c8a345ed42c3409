package dev.mortise.core.code;

/**
 * One row of a method's exception table, in positions of the register form. The instruction at
 * {@code target} is a CATCH.
 *
 * @param catchType a pool index, or 0 for any
 */
public record Handler(int start, int end, int target, int catchType) {}
