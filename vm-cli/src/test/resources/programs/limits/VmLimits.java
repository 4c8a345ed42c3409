// options: -Xmx256m
// Runs out of threads and of room for classes, at limits that are Mortise's own, and carries on.
import java.util.*;
import java.util.concurrent.Semaphore;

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
    }
}
