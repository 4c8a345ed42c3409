package dev.mortise.cli.compare;

import dev.mortise.cli.compare.result.Fault;

/** A contender's process failed or hung. The comparison goes on without it. */
final class RunFailed extends Exception {
  private final Fault fault;

  RunFailed(Fault.Kind kind, String detail) {
    super(detail);
    fault = new Fault(kind, detail);
  }

  Fault fault() {
    return fault;
  }
}
