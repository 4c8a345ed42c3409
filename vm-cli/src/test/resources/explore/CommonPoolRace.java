import java.util.concurrent.CompletableFuture;

/** Tasks of the common pool share a counter. */
public class CommonPoolRace {
static int count;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Object lock = new Object(); Runnable add = () -> { synchronized (repaired ? lock : new Object()) { count++; } }; CompletableFuture.allOf(CompletableFuture.runAsync(add), CompletableFuture.runAsync(add)).join(); assert count == 2;
}
}
