
/** A waiter keeps the outer lock, which its notifier needs. */
public class NestedMonitorLockout {
static boolean ready;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Object inner = new Object(); Object outer = repaired ? inner : new Object(); Threads.together(() -> { synchronized (outer) { synchronized (inner) { ready = true; inner.notifyAll(); } } }, () -> { synchronized (outer) { synchronized (inner) { while (!ready) { inner.wait(); } } } });
}
}
