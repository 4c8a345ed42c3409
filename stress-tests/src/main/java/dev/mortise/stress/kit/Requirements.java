package dev.mortise.stress.kit;

/** The assertion of contracts and scenarios. */
public final class Requirements {
  private Requirements() {}

  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
