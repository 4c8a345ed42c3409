package dev.mortise.core.compiler;

/** Why compiled code hands its frames to the interpreter. */
enum ExitReason {
  /** The instruction is about to throw, or needs something rare. New code would do the same. */
  RARE,
  /** The profile was wrong. The interpreter corrects it as it carries on. */
  SPECULATION,
  /** Only a {@link Region} of the method was compiled, and it ends here. */
  END_OF_REGION,
  /** The code was taking a {@link Survey}, which is over. */
  SURVEYED,
  /** A check that was moved out of a loop has failed. */
  HOISTED_CHECK,
  /** A check before a loop, of more indexes than the loop may use, has failed. */
  WIDENED_CHECK,
  /** An exception is in flight, and its handler was not compiled. */
  UNWINDING
}
