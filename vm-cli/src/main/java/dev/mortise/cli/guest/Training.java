package dev.mortise.cli.guest;

import java.util.List;

/**
 * The program on which the host's start-up cache is trained. It does what most programs do early,
 * so that the parts of the VM that they need are in the cache.
 */
public final class Training {
  private int count;

  private Training() {}

  public static void main(String[] arguments) throws InterruptedException {
    // No lock is contended: the host would keep that profile, and compile it into every program.
    Training shared = new Training();
    Thread other = new Thread(() -> shared.countUp(200_000));
    other.start();
    other.join();
    shared.countUp(1);
    System.out.println(InstructionMix.run());
    try {
      System.out.println(List.of(arguments).getFirst());
    } catch (RuntimeException noArgument) {
      System.out.printf("counted to %d%n", shared.count);
    }
  }

  private void countUp(int times) {
    for (int i = 0; i < times; i++) {
      synchronized (this) {
        count++;
      }
    }
  }
}
