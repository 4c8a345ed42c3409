// Checks that a lock is free again after compiled code has left for the interpreter while it held that lock.
// locks: all
public class ExitsUnderLocks {
    static class Box {
        int count, last, rare;
        int[] cells = new int[8];
        Box inner;
        Object item = "text";
        synchronized void branch(int i) { if (i == rare) count += 100; count++; }
        synchronized void storeThenIndex(int i) { last = i; cells[i == rare ? 8 : i & 7]++; count++; }
        synchronized void divide(int i) { count += 1000 / (i - rare); }
        synchronized void cast(int i) { count += ((String) item).length(); }
        synchronized void nest(int i) { inner.branch(i); if (i == rare + 1) count--; }
        void block(int i) { synchronized (this) { last = i; if (i == rare) count += 7; } count++; }
    }
    static final int ROUNDS = 4000, EACH = 250;

    interface Loop { void run(Box box); }

    static void check(String name, Loop loop) throws InterruptedException {
        Box box = new Box();
        box.inner = new Box();
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            // Too seldom for any profile to expect it.
            boolean odd = round > ROUNDS / 2 && round % 400 == 0;
            box.rare = box.inner.rare = odd ? 100 : -2;
            box.item = odd ? box : "text";
            try {
                loop.run(box);
            } catch (RuntimeException e) {
                sum += e.getClass().getName().length();
            }
            if (odd || round == 0) lockOnAnotherThread(box, name);
        }
        System.out.println(name + " " + sum + " " + box.count + " " + box.inner.count + " " + box.last);
    }

    // Only another thread can tell a free lock from one that has lost its holder's record.
    static void lockOnAnotherThread(Box box, String name) throws InterruptedException {
        Thread other = Thread.ofPlatform().daemon().start(() -> {
            synchronized (box) { synchronized (box.inner) { box.count++; } }
        });
        other.join(30_000);
        if (other.isAlive()) throw new AssertionError(name + " left its lock held");
    }

    public static void main(String[] args) throws InterruptedException {
        check("branch", box -> { for (int i = 0; i < EACH; i++) box.branch(i); });
        check("store, then index", box -> { for (int i = 0; i < EACH; i++) box.storeThenIndex(i); });
        check("divide", box -> { for (int i = 0; i < EACH; i++) box.divide(i); });
        check("cast", box -> { for (int i = 0; i < EACH; i++) box.cast(i); });
        check("nest", box -> { for (int i = 0; i < EACH; i++) box.nest(i); });
        check("block", box -> { for (int i = 0; i < EACH; i++) box.block(i); });
    }
}
