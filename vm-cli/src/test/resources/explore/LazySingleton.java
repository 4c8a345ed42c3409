import java.util.concurrent.atomic.AtomicInteger;

/** Two threads each make the one instance. */
public class LazySingleton {
static Object instance; static final AtomicInteger MADE = new AtomicInteger();

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Threads.Task get = () -> { synchronized (repaired ? LazySingleton.class : new Object()) { if (instance == null) { MADE.incrementAndGet(); instance = new Object(); } } }; Threads.together(get, get); if (MADE.get() != 1) { System.exit(3); }
}
}
