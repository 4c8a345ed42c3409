import java.util.concurrent.locks.ReentrantLock;

/** Deadlocks a monitor against a ReentrantLock, beside a thread that waits for ever. */
public class Stuck {
  synchronized void await() {
    try {
      wait();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static synchronized void main(String[] arguments) {
    ReentrantLock lock = new ReentrantLock();
    Thread main = Thread.currentThread();
    Thread waiter = Thread.ofPlatform().name("waiter").start(() -> new Stuck().await());
    Runnable rivalry =
        () -> {
          lock.lock();
          synchronized (Stuck.class) {}
        };
    awaitState(waiter, Thread.State.WAITING);
    awaitState(Thread.ofPlatform().name("rival").start(rivalry), Thread.State.BLOCKED);
    Thread.ofPlatform().start(() -> announce(main));
    lock.lock();
  }

  static void announce(Thread main) {
    awaitState(main, Thread.State.WAITING);
    System.out.println("stuck");
  }

  static void awaitState(Thread thread, Thread.State state) {
    while (thread.getState() != state) {
      Thread.yield();
    }
  }
}
