// One lock goes from biased to thin to fat, and back to unlocked.
//
// ./mortise run --trace-class=Account examples/LockLife.java
public class LockLife {
  static class Account {
    synchronized void visit() {}
  }

  public static void main(String[] arguments) throws InterruptedException {
    Account account = new Account();

    // The first thread to lock the account gets a bias. Its next visit writes nothing.
    account.visit();
    account.visit();

    // Another thread must revoke that bias. From then on each visit takes a thin lock.
    Thread.ofPlatform().name("second").start(account::visit).join();

    // A thread that finds the thin lock held inflates it to a monitor, in which it can queue.
    Thread third = Thread.ofPlatform().name("third").unstarted(account::visit);
    synchronized (account) {
      third.start();
      while (third.getState() != Thread.State.BLOCKED) {
        Thread.sleep(1);
      }
    }
    third.join();

    // A full collection deflates idle monitors. The bias does not come back.
    System.gc();
    account.visit();
  }
}
