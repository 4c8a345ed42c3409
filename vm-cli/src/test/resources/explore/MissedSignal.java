
/** The condition is tested outside the lock. */
public class MissedSignal {
static volatile boolean ready;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Object lock = new Object(); Threads.together(() -> { synchronized (lock) { ready = true; lock.notifyAll(); } }, () -> { if (!ready) { synchronized (lock) { if (!(repaired && ready)) { lock.wait(); } } } });
}
}
