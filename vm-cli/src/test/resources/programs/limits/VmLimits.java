// options: -Xmx256m
// Runs out of threads and of room for classes, at limits that are Mortise's own, and carries on. Interning has no such limit.
import java.util.*;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

public class VmLimits {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    public static void main(String[] args) throws Exception {
        Semaphore gate = new Semaphore(0);
        List<Thread> threads = new ArrayList<>();
        try {
            while (threads.size() < 5000) threads.add(Thread.ofPlatform().stackSize(1L << 30).start(gate::acquireUninterruptibly));
        } catch (OutOfMemoryError e) { System.out.println(e.getMessage()); }
        gate.release(threads.size());
        for (Thread thread : threads) thread.join();
        Thread.ofPlatform().stackSize(1L << 30).start(() -> System.out.println("threads start again")).join();

        byte[] bytes = VmLimits.class.getResourceAsStream("VmLimits.class").readAllBytes();
        List<Class<?>> kept = new ArrayList<>();
        try { while (true) kept.add(new Loader().define(bytes)); } catch (OutOfMemoryError e) { System.out.println(e.getMessage()); }
        int limit = kept.size();
        kept.clear();
        for (int i = 0; i < 3 * limit; i++) new Loader().define(bytes);
        System.out.println("dropped classes make room");

        List<String> names = Stream.of("latin \u00e9", "wide \u20ac", "Aa", "BB").map(name -> (name + limit).intern()).toList();
        String large = "x".repeat(100_000);
        for (int i = 0; i < 1500; i++) (large + i).intern();
        for (int i = 0; i < 3_000_000; i++) {
            Integer.toString(i).intern();
            if (i % 100_000 == 0) System.gc();
        }
        System.out.println("interned strings that stay: " + names.stream().filter(name -> new String(name).intern() == name).distinct().count());
    }
}
