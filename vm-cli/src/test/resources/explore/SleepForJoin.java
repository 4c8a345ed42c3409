
/** A sleep stands in for a join. */
public class SleepForJoin {
static volatile int result;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Thread worker = Threads.start(() -> result = 42); Thread.sleep(100); if (repaired) { worker.join(); } assert result == 42;
}
}
