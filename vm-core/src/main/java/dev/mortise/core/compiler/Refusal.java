package dev.mortise.core.compiler;

/** The method is beyond the compiler's limits, and stays in the interpreter. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason, null, false, false);
  }
}
