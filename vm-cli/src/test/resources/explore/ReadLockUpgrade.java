import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A reader asks for the write lock. */
public class ReadLockUpgrade {
static volatile boolean stale;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
ReentrantReadWriteLock lock = new ReentrantReadWriteLock(); Threads.together(() -> { lock.readLock().lock(); boolean refresh = stale; if (repaired || !refresh) { lock.readLock().unlock(); } if (refresh) { lock.writeLock().lock(); lock.writeLock().unlock(); } }, () -> stale = true);
}
}
