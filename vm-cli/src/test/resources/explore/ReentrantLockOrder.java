import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The same cycle, with the locks of java.util.concurrent. */
public class ReentrantLockOrder {
static void nest(Lock outer, Lock inner) { outer.lock(); inner.lock(); inner.unlock(); outer.unlock(); }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Lock a = new ReentrantLock(); Lock b = new ReentrantLock(); Threads.together(() -> nest(a, b), () -> nest(repaired ? a : b, repaired ? b : a));
}
}
