package dev.mortise.cli.profile;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.mortise.cli.tool.Names;

/** How the locks that a site takes are shared among threads. */
public enum Sharing {
  /** Each object has had one thread, though different objects may have had different ones. */
  ONE_OWNER,
  /** Objects pass from thread to thread, which seldom meet. */
  HANDED_ON,
  CONTENDED,
  WAIT_AND_NOTIFY;

  private static final int CONTENDED_ONE_IN = 1000;
  private static final double CONTENDED_SHARE_OF_RUN = 0.01;

  static Sharing of(
      long acquisitions,
      long handOffs,
      long contended,
      long waitsAndNotifies,
      double blockedShareOfRun) {
    if (waitsAndNotifies > 0) {
      return WAIT_AND_NOTIFY;
    }
    if (contended * CONTENDED_ONE_IN > acquisitions || blockedShareOfRun > CONTENDED_SHARE_OF_RUN) {
      return CONTENDED;
    }
    return handOffs + contended > 0 ? HANDED_ON : ONE_OWNER;
  }

  @JsonValue
  @Override
  public String toString() {
    return Names.of(this);
  }
}
