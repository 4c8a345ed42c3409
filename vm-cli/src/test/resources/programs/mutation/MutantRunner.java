// options: -Xmx32m
// Defines, links and runs each class in a file of mutants, and prints what became of it.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class MutantRunner {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    static String outcome(byte[] bytes, boolean terminates) {
        Method run;
        try { run = new Loader().define(bytes).getMethod("run", int.class); }
        catch (LinkageError | NoSuchMethodException | SecurityException refusal) { return "refused"; }
        List<Object> results = new ArrayList<>();
        for (int input = 0; terminates && input < 4; input++) {
            try { results.add(run.invoke(null, input)); }
            catch (InvocationTargetException e) { results.add(e.getCause().getClass().getName()); }
            catch (LinkageError | RuntimeException | IllegalAccessException e) { results.add(e.getClass().getName()); }
        }
        return "ran " + results;
    }
    public static void main(String[] args) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])))) {
            for (int i = 0, count = in.readInt(); i < count; i++) System.out.println(i + " " + outcome(in.readNBytes(in.readInt()), in.readBoolean()));
        }
    }
}

/** What is mutated: a little of each kind of instruction, and no loop. */
class Specimen implements Comparable<Object> {
    static final long WIDE = 1L << 40;
    static int calls = 3;
    Object link; double weight; byte small;
    Specimen(Object link, double weight) { this.link = link; this.weight = weight; }
    @Override public int compareTo(Object other) { return other == link ? small++ : -1; }
    static long mix(long a, int b, float c, double d) { return a << b ^ (long) (c * d) + a / (b - 1); }
    public static long run(int input) {
        Specimen one = new Specimen(input > 1 ? "text" : new int[input], input * 0.5), two = new Specimen(one, calls++);
        Object[] objects = {one, two, null}; long[] longs = new long[3]; char[][] grid = new char[2][input];
        long sum = longs[1] += WIDE;
        switch (input) { case 0: sum += grid.length; case 1: sum -= two.compareTo(one); break; case 2: sum *= 3; break; default: sum = -sum; }
        try { sum += mix(sum, input, 1.5f, two.weight += 2); }
        catch (ArithmeticException e) { sum += objects.length; }
        one.small = (byte) sum;
        switch (input * 100) { case 100: sum += ((int[]) one.link).length; break; case 300: sum += ((String) one.link).length(); }
        Comparable<Object> any = two;
        return sum + any.compareTo(objects[input % 3]) + (objects[0] instanceof Specimen ? one.small : 0);
    }
}
