// options: -Xmx64m -Dsome=thing
// Checks the beans for threads, memory, classes, the runtime, the system and VM options.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import javax.management.*;

public class ManagementBeans {
    static Object sink;
    static void until(Thread t, Thread.State state) { while (t.getState() != state) Thread.yield(); }
    static void await(CountDownLatch latch) { latch.countDown(); while (latch.getCount() > 0) Thread.yield(); }
    public static void main(String[] args) throws Exception {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        threads.setThreadContentionMonitoringEnabled(true);
        long started = threads.getTotalStartedThreadCount(); int daemons = threads.getDaemonThreadCount();
        Object monitor = new StringBuilder(), waitedOn = new ArrayList<>(); ReentrantLock lock = new ReentrantLock(); CountDownLatch both = new CountDownLatch(2);
        Thread one = Thread.ofPlatform().daemon().name("one").start(() -> { synchronized (monitor) { await(both); lock.lock(); } });
        Thread two = Thread.ofPlatform().daemon().name("two").start(() -> { lock.lock(); await(both); synchronized (monitor) { sink = lock; } });
        Thread three = Thread.ofPlatform().daemon().name("three").start(() -> { synchronized (waitedOn) { try { waitedOn.wait(); } catch (InterruptedException e) { } } });
        until(one, Thread.State.WAITING); until(two, Thread.State.BLOCKED); until(three, Thread.State.WAITING);
        long[] ids = threads.findDeadlockedThreads(); Arrays.sort(ids);
        System.out.println(Arrays.equals(ids, new long[] {one.threadId(), two.threadId()}) + " " + threads.findMonitorDeadlockedThreads());
        for (ThreadInfo info : threads.getThreadInfo(new long[] {one.threadId(), two.threadId(), three.threadId()}, true, true)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " " + info.getLockInfo().getClassName() + " " + info.getLockOwnerName() + " " + info.isDaemon() + " " + (info.getBlockedCount() + info.getWaitedCount() > 0) + " " + (info.getBlockedTime() >= 0));
            for (MonitorInfo held : info.getLockedMonitors()) System.out.println("  " + held.getClassName() + " at line " + held.getLockedStackFrame().getLineNumber());
            for (LockInfo held : info.getLockedSynchronizers()) System.out.println("  " + held.getClassName());
        }
        System.out.println((threads.getTotalStartedThreadCount() - started) + " " + (threads.getDaemonThreadCount() - daemons) + " " + (threads.getPeakThreadCount() >= threads.getThreadCount()) + " " + (threads.getAllThreadIds().length == threads.getThreadCount()));
        three.interrupt(); three.join();
        System.out.println(threads.getThreadInfo(three.threadId()) + " " + threads.getThreadCpuTime(three.threadId()) + " " + (threads.getCurrentThreadCpuTime() > 0) + " " + threads.getThreadInfo(one.threadId(), 2).getStackTrace().length + " " + (threads.dumpAllThreads(true, true).length == threads.getThreadCount()));
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 1000; i++) sink = new byte[984];
        System.out.println(Math.round((threads.getCurrentThreadAllocatedBytes() - before) / 2e5));

        long collections = ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        System.out.println((ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum() > collections) + " " + (memory.getHeapMemoryUsage().getUsed() > 0) + " " + (memory.getHeapMemoryUsage().getMax() <= 64 << 20) + " " + (memory.getNonHeapMemoryUsage().getUsed() > 0));
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-Dsome=thing") + " " + (ManagementFactory.getRuntimeMXBean().getPid() == ProcessHandle.current().pid()) + " " + (ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400));
        var diagnostics = ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class);
        for (String name : List.of("UseCompressedOops", "ObjectAlignmentInBytes", "MaxHeapSize", "NoSuchOption"))
            try { System.out.println(diagnostics.getVMOption(name).getValue()); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }

        var pipe = java.nio.channels.Pipe.open();
        Thread reader = Thread.ofPlatform().daemon().start(() -> { try { pipe.source().read(java.nio.ByteBuffer.allocate(1)); } catch (java.io.IOException e) { } });
        boolean inNative = false;
        for (int i = 0; i < 5000 && !inNative; i++, Thread.sleep(1)) inNative = threads.getThreadInfo(reader.threadId()).isInNative();
        System.out.println("in native code: " + inNative + " " + threads.getThreadInfo(Thread.currentThread().threadId()).isInNative());

        // Monitoring tools read every attribute of every bean.
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        int read = 0;
        for (ObjectName name : server.queryNames(new ObjectName("java.*:*"), null))
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes())
                try { if (!attribute.getName().equals("Name")) server.getAttribute(name, attribute.getName()); read++; }
                catch (RuntimeMBeanException e) { if (!(e.getCause() instanceof UnsupportedOperationException)) throw e; }
        System.out.println(read > 100);
    }
}
