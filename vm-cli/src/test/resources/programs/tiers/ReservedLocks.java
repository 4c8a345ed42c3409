// Checks nested locks that one thread has long had to itself, when a throw, a collection, a hash, a wait or a rival arrives inside them.
public class ReservedLocks {
    static class Box {
        int value; boolean done;
        synchronized int outer(Box other, int event) { synchronized (other) { return inner(other, event) + value; } }
        synchronized int inner(Box other, int event) { other.value++; return event == 0 ? 1 : happen(this, other, event); }
        synchronized boolean isDone() { return done; }
    }
    static Thread rival;
    static int happen(Box a, Box b, int event) {
        try {
            switch (event) {
                case 1 -> throw new IllegalStateException();
                case 2 -> System.gc();
                case 3 -> a.hashCode();
                case 4 -> b.wait(1);
                default -> {
                    (rival = new Thread(() -> { synchronized (b) { b.value = -b.value; } })).start();
                    while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
                }
            }
        } catch (InterruptedException e) { throw new AssertionError(e); }
        return Thread.holdsLock(a) && Thread.holdsLock(b) ? 100 : -100;
    }
    public static void main(String[] args) throws Exception {
        for (int event = 1; event <= 5; event++) {
            Box a = new Box(), b = new Box();
            long sum = 0;
            for (int i = 0; i <= 1_500_000; i++) {
                try { sum += a.outer(b, i == 1_500_000 ? event : 0); } catch (IllegalStateException e) { sum = -sum; }
            }
            if (rival != null) rival.join();
            Thread other = new Thread(() -> a.outer(b, 0));
            other.start(); other.join();
            System.out.println(event + ": " + sum + " " + b.value + " " + Thread.holdsLock(a) + " " + Thread.holdsLock(b));
        }
        // A read under a reserved lock must still see what a later owner wrote.
        Box flag = new Box();
        Thread setter = new Thread(() -> { try { Thread.sleep(500); } catch (InterruptedException e) { } synchronized (flag) { flag.done = true; } });
        setter.start();
        while (!flag.isDone()) { }
        System.out.println("seen");
    }
}
