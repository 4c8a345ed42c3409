import java.util.ArrayDeque;
import java.util.Queue;

/** A woken consumer does not look again. */
public class IfForWhile {
final Queue<String> items = new ArrayDeque<>();

synchronized void put() { items.add("item"); notifyAll(); }

synchronized void take(boolean looksAgain) throws InterruptedException { if (items.isEmpty()) { do { wait(); } while (looksAgain && items.isEmpty()); } items.remove(); }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
IfForWhile queue = new IfForWhile(); Threads.Task take = () -> queue.take(repaired); Threads.together(queue::put, queue::put, take, take);
}
}
