import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Virtual threads lose an update as any others do. */
public class VirtualThreadRace {
static int count;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Object lock = new Object(); Runnable add = () -> { synchronized (repaired ? lock : new Object()) { count++; } }; try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor()) { each.execute(add); each.execute(add); } assert count == 2;
}
}
