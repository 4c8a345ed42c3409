package dev.mortise.cli.inspect;

/** Something that the user named does not exist, or is not what the command needs. */
final class Mistake extends RuntimeException {
  Mistake(String message) {
    super(message);
  }
}
