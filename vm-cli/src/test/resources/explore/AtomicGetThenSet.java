import java.util.concurrent.atomic.AtomicInteger;

/** Two atomic operations are not one. */
public class AtomicGetThenSet {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
AtomicInteger count = new AtomicInteger(); Threads.Task add = repaired ? count::incrementAndGet : () -> count.set(count.get() + 1); Threads.together(add, add); assert count.get() == 2;
}
}
