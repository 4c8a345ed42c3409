import java.util.concurrent.locks.LockSupport;

/** A park is taken to mean that the unpark has happened. */
public class ParkWithoutLoop {
  static volatile boolean ready;

  public static void main(String[] args) throws Exception {
    Thread main = Thread.currentThread();
    Threads.start(() -> { ready = true; LockSupport.unpark(main); });
    do { LockSupport.park(); } while (args.length > 0 && !ready);
    assert ready : "not ready";
  }
}
