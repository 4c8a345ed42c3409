// options: -Xmx128m
// Allocates, locks, loads and drops classes, and starts and ends threads for the given seconds; prints the resident kilobytes 20 times.
import java.lang.classfile.*;
import java.lang.constant.*;
import static java.lang.constant.ConstantDescs.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.IntUnaryOperator;

public class Churn {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    static final byte[] PLUGIN = ClassFile.of().build(ClassDesc.of("Plugin"), c -> c.withFlags(1).withInterfaceSymbols(ClassDesc.of("java.util.function.IntUnaryOperator"))
        .withMethodBody(INIT_NAME, MTD_void, 1, b -> b.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_())
        .withMethodBody("applyAsInt", MethodTypeDesc.of(CD_int, CD_int), 0x21, b -> b.iload(1).iconst_1().iadd().ireturn()));
    static final int[][] shared = new int[256][1];

    static void work(long seed) {
        try {
            Random random = new Random(seed);
            IntUnaryOperator plugin = (IntUnaryOperator) new Loader().define(PLUGIN).getConstructor().newInstance();
            int calls = seed % 20 == 0 ? 20_000 : 500, count = 0;
            for (int i = 0; i < calls; i++) {
                count = plugin.applyAsInt(count);
                int at = random.nextInt(shared.length);
                int[] cell = shared[at];
                synchronized (cell) { cell[0]++; if (i % 250 == 0) cell.wait(0, 1); }
                if (i % 16 == 0) shared[at] = new int[1 + random.nextInt(500)];
            }
            ("name" + seed).intern().hashCode();
            if (count != calls) throw new AssertionError(count);
        } catch (Throwable e) {
            e.printStackTrace();
            System.exit(1);
        }
    }
    public static void main(String[] args) throws Exception {
        long start = System.nanoTime(), step = Long.parseLong(args[0]) * 1_000_000_000L / 20, started = 0;
        for (int sample = 1; sample <= 20; sample++) {
            while (System.nanoTime() - start < sample * step) {
                List<Thread> threads = new ArrayList<>();
                for (int i = 0; i < 16; i++) { long seed = started++; threads.add((i % 4 == 0 ? Thread.ofVirtual() : Thread.ofPlatform()).start(() -> work(seed))); }
                for (Thread t : threads) t.join();
            }
            String resident = Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmRSS")).findFirst().orElseThrow();
            System.out.println(resident.replaceAll("\\D", ""));
        }
        System.err.println(started + " threads and classes");
    }
}
