// Checks locks that hot code holds around a loop or a notification, when a throw, a collection, a hash, a rival or a waiter turns up late.
// locks: all
public class HoldsAcrossLoops {
    static final int WARM = 400_000;
    static class Link { final int key; final Link next; Link(int key, Link next) { this.key = key; this.next = next; } }
    static class Table {
        final Link head = new Link(0, new Link(1, new Link(2, null)));
        int found, tickets;
        synchronized int find(Object inner, int key, int event) {
            synchronized (inner) { return search(inner, key, event); }
        }
        int search(Object inner, int key, int event) {
            for (Link link = head; link != null; link = link.next) {
                if (link.key == key) return ++found + (event == 0 ? 0 : happen(this, inner, event));
            }
            return -1;
        }
        synchronized int sum(int count) { int sum = 0; for (int i = 0; i < count; i++) sum += i ^ found; return sum; }
        synchronized void give(boolean all) { tickets++; if (all) notifyAll(); else notify(); }
        synchronized void awaitTickets(int wanted) {
            try { while (tickets < wanted) wait(); } catch (InterruptedException e) { throw new AssertionError(e); }
        }
        synchronized void notifyOther(Object other) { other.notify(); }
    }
    static Thread rival;
    static int happen(Table table, Object inner, int event) {
        switch (event) {
            case 1 -> throw new IllegalStateException();
            case 2 -> System.gc();
            case 3 -> table.hashCode();
            default -> {
                (rival = new Thread(() -> table.sum(1))).start();
                while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
            }
        }
        return Thread.holdsLock(table) && Thread.holdsLock(inner) ? 100 : -100;
    }
    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 8; round++) {
            Table table = new Table();
            Object inner = round % 3 == 0 ? table : new Object();
            if (round >= 4) { Thread other = new Thread(() -> table.find(inner, 0, 0)); table.sum(1); other.start(); other.join(); }
            long sum = 0;
            for (int i = 0; i <= WARM; i++) {
                try { sum += table.find(inner, i == WARM ? round % 3 : i & 3, i == WARM ? 1 + round % 4 : 0) + table.sum(i & 7); }
                catch (IllegalStateException e) { sum = -sum; }
            }
            if (rival != null) rival.join();
            System.out.println(round + ": " + sum + " " + Thread.holdsLock(table) + " " + Thread.holdsLock(inner));
        }
        for (boolean all : new boolean[] {false, true}) {
            Table table = new Table();
            for (int i = 0; i < WARM; i++) { table.give(all); table.awaitTickets(i); table.notifyOther(table); }
            Thread[] waiters = new Thread[all ? 3 : 1];
            for (int i = 0; i < waiters.length; i++) (waiters[i] = new Thread(() -> table.awaitTickets(WARM + 1))).start();
            for (Thread waiter : waiters) while (waiter.getState() != Thread.State.WAITING) Thread.yield();
            table.give(all);
            for (Thread waiter : waiters) waiter.join();
            try { table.notifyOther(new Object()); } catch (IllegalMonitorStateException e) { System.out.println("woke " + waiters.length + ", " + e.getMessage()); }
        }
    }
}
