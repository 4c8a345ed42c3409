// Two threads take two locks in opposite orders. inspect stops at the deadlock by itself. Under
// "./mortise run", Ctrl-\ prints the same cycle in a thread dump.
//
// ./mortise inspect examples/Deadlock.java <<END
// monitors
// thread left
// frame
// END
import java.util.concurrent.Phaser;

public class Deadlock {
  static class Fork {}

  public static void main(String[] arguments) {
    Fork one = new Fork();
    Fork other = new Fork();
    Phaser bothHoldOne = new Phaser(2);
    Thread.ofPlatform().name("left").start(() -> dine(one, other, bothHoldOne));
    Thread.ofPlatform().name("right").start(() -> dine(other, one, bothHoldOne));
  }

  static void dine(Fork first, Fork second, Phaser bothHoldOne) {
    synchronized (first) {
      bothHoldOne.arriveAndAwaitAdvance();
      synchronized (second) {
        System.out.println("never printed");
      }
    }
  }
}
