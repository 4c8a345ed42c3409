/** One waiter and one notification, so only a spurious wake-up shows that the loop is missing. */
public class WaitWithoutLoop {
  boolean ready;

  synchronized void await(boolean loops) throws InterruptedException {
    if (!ready) { do { wait(); } while (loops && !ready); }
    assert ready : "not ready";
  }

  synchronized void signal() { ready = true; notifyAll(); }

  public static void main(String[] args) throws Exception {
    WaitWithoutLoop gate = new WaitWithoutLoop();
    Threads.together(() -> gate.await(args.length > 0), gate::signal);
  }
}
