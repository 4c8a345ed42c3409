import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Not a bug: each schedule starts anew, and its time is virtual. */
public class FreshStart {
enum Colour { RED, GREEN }

static int runs; static volatile boolean late;

static int rank(Colour colour) { return switch (colour) { case RED -> 1; case Colour other -> 2; }; }

public static void main(String[] args) throws Exception {
assert ++runs == 1; assert Colour.valueOf("RED") == Colour.RED && rank(Colour.RED) == 1; long start = System.nanoTime(); Thread.sleep(3_600_000); assert !new CountDownLatch(1).await(1, TimeUnit.HOURS); synchronized (FreshStart.class) { long end = System.nanoTime() + TimeUnit.HOURS.toNanos(1); while (System.nanoTime() < end) { TimeUnit.NANOSECONDS.timedWait(FreshStart.class, end - System.nanoTime()); } } assert TimeUnit.NANOSECONDS.toHours(System.nanoTime() - start) == 3; Thread sleeper = Threads.start(() -> { Thread.sleep(600); late = true; }); while (!late) { Thread.onSpinWait(); } assert sleeper.getName().equals("Thread-0"); Thread daemon = new Thread(LockSupport::park); daemon.setDaemon(true); daemon.start();
}
}
