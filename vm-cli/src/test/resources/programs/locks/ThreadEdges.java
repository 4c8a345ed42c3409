// Checks sleeping, parking, renaming, tracing and restarting threads, and the errors at their edges.
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

public class ThreadEdges {
    interface Task { void run() throws Exception; }
    static void attempt(String what, Task t) { try { t.run(); System.out.println(what + " ok"); } catch (Throwable e) { System.out.println(what + " " + e); } }
    static void until(Thread t, Thread.State state) { while (t.getState() != state) Thread.yield(); }
    static int depth() { try { return 1 + depth(); } catch (StackOverflowError e) { return 1; } }
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static class Failing { static int value = 1 / Integer.parseInt("0"); }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        main.interrupt(); attempt("sleep 0 interrupted", () -> Thread.sleep(0));
        main.interrupt(); attempt("join interrupted", main::join);
        main.interrupt(); LockSupport.parkNanos(Long.MAX_VALUE); System.out.println(Thread.interrupted());
        LockSupport.parkUntil(1); LockSupport.parkNanos(-1); LockSupport.unpark(null);
        Thread fresh = new Thread(() -> System.out.println("interrupted before start " + Thread.interrupted()));
        fresh.interrupt(); LockSupport.unpark(fresh);
        System.out.println(fresh.getStackTrace().length + " " + fresh.isAlive());
        fresh.start(); fresh.join(); fresh.interrupt();
        attempt("restart", fresh::start);
        System.out.println(fresh.isInterrupted() + " " + fresh.getThreadGroup() + " " + fresh.getStackTrace().length);
        Object lock = new Object();
        for (Task blocker : List.<Task>of(() -> Thread.sleep(Long.MAX_VALUE), () -> Thread.sleep(Duration.ofDays(400_000)), () -> { synchronized (lock) { lock.wait(Long.MAX_VALUE); } }, () -> new Semaphore(0).tryAcquire(1, TimeUnit.DAYS))) {
            Thread t = new Thread(() -> attempt("blocked", blocker));
            t.start(); until(t, Thread.State.TIMED_WAITING);
            t.setName("renamed"); t.setPriority(3);
            StackTraceElement top = t.getStackTrace()[0];
            System.out.println(t.getName() + " " + t.getPriority() + " " + top);
            t.interrupt(); t.join();
        }
        int[] depths = new int[2];
        for (int i = 0; i < 2; i++) { int n = i; Thread t = new Thread(null, () -> depths[n] = depth(), "deep", i == 0 ? 1 : 16 << 20); t.start(); t.join(); }
        System.out.println("stack size counts " + (depths[0] > 100) + " " + (depths[1] > 50_000));
        ScopedValue.where(USER, "outer").run(() -> { ScopedValue.where(USER, "inner").run(ThreadEdges::depth); System.out.println(USER.get()); });
        System.out.println(USER.isBound());
        for (int i = 0; i < 2; i++) try { System.out.println(Failing.value); } catch (Error e) { System.out.println(e + " <- " + e.getCause()); }
        Set<String> names = new TreeSet<>();
        for (Thread t : Thread.getAllStackTraces().keySet()) names.add(t.getName());
        System.out.println(names.containsAll(List.of("main", "Finalizer", "Reference Handler")));
        attempt("clone", () -> new Object() { void go() throws Exception { clone(); } }.go());
        attempt("huge", () -> System.out.println(new int[Integer.MAX_VALUE].length));
    }
}
