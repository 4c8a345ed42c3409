
/** Two threads add to one counter. */
public class LostUpdate {
static int count;

static void add() { count++; }

static synchronized void addLocked() { count++; }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Runnable add = repaired ? LostUpdate::addLocked : LostUpdate::add;
Thread first = new Thread(add); Thread second = new Thread(add); first.start(); second.start(); first.join(); second.join();
assert count == 2 : "count is " + count;
}
}
