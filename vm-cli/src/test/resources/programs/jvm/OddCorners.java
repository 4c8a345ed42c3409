// Checks packages beside generated classes, reflection on signature-polymorphic methods, and thread dumps written to a file.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

public class OddCorners {
    static final class Held { }
    static final class Awaited { }

    static void show(Callable<Object> action) {
        try { System.out.println(action.call()); } catch (Throwable t) { System.out.println(t + " from " + t.getCause()); }
    }

    static Thread start(Thread.Builder builder, Thread.State state, Callable<?> body) throws InterruptedException {
        Thread thread = builder.start(() -> show(body::call));
        while (thread.getState() != state) Thread.sleep(1);
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null);
        MethodHandleProxies.asInterfaceInstance(Callable.class, MethodHandles.zero(Object.class));
        show(() -> Arrays.stream(Package.getPackages()).map(Package::getName).filter(name -> name.matches("java.lang|.*Proxy.*|.*proxy.*")).toList());
        for (String name : List.of("invoke", "invokeExact"))
            show(() -> MethodHandle.class.getMethod(name, Object[].class).invoke(MethodHandles.zero(int.class), (Object) new Object[0]));
        show(() -> VarHandle.class.getMethod("get", Object[].class).invoke(MethodHandles.arrayElementVarHandle(int[].class), (Object) new Object[0]));
        ManagementFactory.getClassLoadingMXBean().setVerbose(false);
        ManagementFactory.getMemoryMXBean().setVerbose(false);

        Held held = new Held();
        Awaited awaited = new Awaited();
        start(Thread.ofPlatform().daemon().name("t-waits"), Thread.State.WAITING, () -> { synchronized (held) { synchronized (awaited) { while (true) awaited.wait(); } } });
        start(Thread.ofPlatform().daemon().name("t-blocks"), Thread.State.BLOCKED, () -> { synchronized (held) { return "entered"; } });
        Thread[] parked = new Thread[1];
        Executors.newThreadPerTaskExecutor(task -> parked[0] = Thread.ofVirtual().name("t-parks").unstarted(task))
                .submit(() -> { while (true) LockSupport.park(awaited); });
        while (parked[0].getState() != Thread.State.WAITING) Thread.sleep(1);
        Path dump = Files.createTempDirectory("dump").resolve("threads.txt");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        Arrays.stream(Files.readString(dump).split("\n\n")).filter(entry -> entry.contains("\"t-"))
                .map(entry -> entry.lines().filter(line -> line.contains("\"t-") || line.contains("OddCorners") && !line.contains("$$Lambda"))
                        .map(line -> line.replaceAll("#\\d+ |@\\p{XDigit}+| \\d{4}-.*", "").strip()).toList().toString())
                .sorted().forEach(System.out::println);
        Files.delete(dump);
        Files.delete(dump.getParent());
    }
}
