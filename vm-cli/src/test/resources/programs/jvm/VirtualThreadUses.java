// Checks virtual threads with sockets, pipes, interrupts, scoped values, class initialisation and stack traces.
import java.io.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

public class VirtualThreadUses {
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static class Slow { static final int VALUE; static { LockSupport.parkNanos(20_000_000); VALUE = 2; } }
    static void until(Thread t, Thread.State state) { while (t.getState() != state) Thread.yield(); }
    static void nap() { try { Thread.sleep(1_000_000); } catch (InterruptedException e) { System.out.println("interrupted " + Thread.currentThread().isInterrupted()); } }
    public static void main(String[] args) throws Exception {
        try (ExecutorService each = Executors.newVirtualThreadPerTaskExecutor(); ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
            List<Future<Integer>> replies = new ArrayList<>();
            for (int i = 0; i < 50; i++) {
                int n = i;
                each.submit(() -> { try (Socket s = server.accept()) { s.getOutputStream().write(s.getInputStream().read() * Slow.VALUE); } return null; });
                replies.add(each.submit(() -> { try (Socket s = new Socket(server.getInetAddress(), server.getLocalPort())) { s.getOutputStream().write(n); return s.getInputStream().read(); } }));
            }
            int sum = 0;
            for (Future<Integer> reply : replies) sum += reply.get();
            System.out.println(sum);

            // More blocking reads than there are processors must not keep the writer from running.
            Process child = new ProcessBuilder("cat").start();
            List<Process> idle = new ArrayList<>();
            for (int i = 0; i <= Math.min(Runtime.getRuntime().availableProcessors(), 16); i++) { Process p = new ProcessBuilder("cat").start(); idle.add(p); each.submit(() -> p.getInputStream().read()); }
            Future<Integer> echo = each.submit(() -> child.getInputStream().read());
            each.submit(() -> { try (OutputStream out = child.getOutputStream()) { out.write(7); } return null; });
            System.out.println(echo.get());
            for (Process p : idle) p.getOutputStream().close();
            System.out.println(each.submit(() -> ScopedValue.where(USER, "inner").call(() -> { Thread.yield(); return USER.get(); }) + " " + USER.isBound()).get());
        }
        Thread sleeper = Thread.ofVirtual().name("sleeper").start(VirtualThreadUses::nap);
        until(sleeper, Thread.State.TIMED_WAITING);
        System.out.println(Arrays.stream(sleeper.getStackTrace()).anyMatch(f -> f.getMethodName().equals("nap")) + " " + Thread.getAllStackTraces().containsKey(sleeper) + " " + sleeper.getThreadGroup().getName() + " " + sleeper.getPriority());
        sleeper.interrupt();
        sleeper.join();
        Thread.ofVirtual().uncaughtExceptionHandler((t, e) -> System.out.println(e + " " + t.isVirtual())).start(() -> { throw new IllegalStateException(); }).join();
        Thread.ofVirtual().start(VirtualThreadUses::nap);
    }
}
