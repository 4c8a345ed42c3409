import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Both threads find the key absent. */
public class MapCheckThenPut {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Map<Object, String> owners = new ConcurrentHashMap<>(); Object key = new Object(); AtomicInteger winners = new AtomicInteger(); Threads.Task claim = () -> { if (repaired ? owners.putIfAbsent(key, "me") == null : !owners.containsKey(key)) { owners.put(key, "me"); winners.incrementAndGet(); } }; Threads.together(claim, claim); assert winners.get() == 1;
}
}
