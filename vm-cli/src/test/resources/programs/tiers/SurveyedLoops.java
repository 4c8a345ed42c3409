// Checks loops that lock and have long taken one path, when another path, another class or another thread arrives.
// locks: all
import java.util.*;
public class SurveyedLoops {
    static class Account {
        long balance;
        synchronized void add(int amount) { balance += amount; }
    }
    static class Doubling extends Account {
        synchronized void add(int amount) { balance += 2L * amount; }
    }
    static final int ROUNDS = 3000, EACH = 500;

    // The label and the bonus are unused inside the loop, and must survive its polls and exits.
    static String deposit(Account[] accounts, int count, String label, long bonus) {
        int i = 0;
        try {
            for (; i < count; i++) accounts[i & 7].add(i & 3);
        } catch (RuntimeException e) {
            return label + " " + e.getClass().getSimpleName() + " at " + i;
        }
        return label + " " + (bonus + i);
    }
    static Account[] accounts(int count) {
        Account[] accounts = new Account[count];
        Arrays.setAll(accounts, i -> new Account());
        return accounts;
    }
    static long total(Account[] accounts) {
        long sum = 0;
        for (Account each : accounts) if (each != null) synchronized (each) { sum += each.balance; }
        return sum;
    }
    static void repeat(String label, Account[] accounts, int count) {
        String last = null;
        for (int round = 0; round < ROUNDS; round++) last = deposit(accounts, count, new String(label), round);
        System.out.println(last + " " + total(accounts));
    }
    static void append(StringBuffer text, int count, char first) {
        for (int i = 0; i < count; i++) text.append((char) (first + (i & 15)));
    }
    static long find(Hashtable<Object, Integer> table, Object[] keys) {
        long sum = 0;
        for (int i = 0; i < EACH; i++) sum += table.getOrDefault(keys[i & 15], -1);
        return sum;
    }
    static class Ring {
        static class Link { Link next; int key; }
        final Link first = new Link();
        Ring(int size) {
            Link last = first;
            for (int key = 1; key < size; key++) (last = last.next = new Link()).key = key;
            last.next = first;
        }
        // For an absent key, this ends only once a collection has got through.
        synchronized Link find(int key) {
            Link at = first;
            while (at.key != key && !collected) at = at.next;
            return at;
        }
    }
    static volatile boolean collected;

    public static void main(String[] args) throws Exception {
        Account[] shared = accounts(8);
        repeat("alone", shared, EACH);

        // The rival takes away so many biases that the class's epoch changes under the running loop.
        Account[] others = accounts(100);
        total(others);
        Thread rival = new Thread(() -> {
            total(others);
            System.gc();
            deposit(shared, 200_000, "rival", 0);
        });
        rival.start();
        System.out.println(deposit(shared, 3_000_000, new String("shared"), 1L << 40));
        rival.join();
        System.out.println(total(shared));

        repeat("short array, few indexes", accounts(5), 5);
        repeat("short array", accounts(5), EACH);
        Account[] mixed = accounts(8);
        mixed[6] = new Doubling();
        repeat("subclass", mixed, EACH);
        mixed[7] = null;
        repeat("null", mixed, EACH);

        StringBuffer text = new StringBuffer(EACH);
        for (int round = 0; round < ROUNDS; round++) { text.setLength(0); append(text, EACH, 'a'); }
        append(text, 5000, 'A');
        append(text, 50, '\u00f8');
        System.out.println(text.length() + " " + text.toString().hashCode());

        Hashtable<Object, Integer> table = new Hashtable<>();
        Object[] keys = new Object[16];
        for (int i = 0; i < keys.length; i++) table.put(keys[i] = i, i);
        long sum = 0;
        for (int round = 0; round < 2 * ROUNDS; round++) {
            if (round == ROUNDS) {
                keys[1] = Integer.MIN_VALUE;
                keys[2] = "absent";
                table.put(keys[3] = -7L, 100);
            }
            sum += find(table, keys);
        }
        System.out.println(sum);

        Ring ring = new Ring(8);
        sum = 0;
        for (int i = 0; i < ROUNDS * EACH; i++) sum += ring.find(i & 7).key;
        Thread main = Thread.currentThread();
        Thread collector = new Thread(() -> {
            while (!main.getStackTrace()[0].getMethodName().equals("find")) Thread.yield();
            System.gc();
            collected = true;
            synchronized (ring) { ring.first.key = 50; }
        });
        collector.start();
        Ring.Link stopped = ring.find(-1);
        collector.join();
        System.out.println(sum + " " + (stopped.next != null) + " " + ring.first.key + " " + Thread.holdsLock(ring));
    }
}
