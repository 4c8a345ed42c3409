package dev.mortise.stress.benchmark;

/** The start-up benchmark. With an argument it also links a lambda and a string concatenation. */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) {
    if (arguments.length == 0) {
      System.out.println("Hello, world");
      return;
    }
    Runnable greeting = () -> System.out.println("Hello, " + arguments[0] + " " + arguments.length);
    greeting.run();
  }
}
