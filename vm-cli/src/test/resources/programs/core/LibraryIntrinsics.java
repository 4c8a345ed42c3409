// Checks the library methods that the VM replaces, on seeded inputs of every length and alignment.
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

public class LibraryIntrinsics {
    public static void main(String[] args) {
        Random random = new Random(7);
        long strings = 0, arrays = 0, big = 0, math = 0;
        for (int length = 0; length < 40; length++) {
            for (int odd = -1; odd < length; odd++) {
                char[] chars = new char[length];
                for (int i = 0; i < length; i++) chars[i] = (char) ('a' + random.nextInt(3));
                String plain = new String(chars);
                if (odd >= 0) chars[odd] = "\u0000\u007f\u0080\u00ff\u0100".charAt(random.nextInt(5));
                String text = new String(chars);
                byte[] utf8 = text.getBytes(StandardCharsets.UTF_8), other = plain.getBytes(StandardCharsets.UTF_8);
                strings = strings * 31 + Objects.hash(text, text.equals(plain), text.compareTo(plain), text.indexOf(odd < 0 ? 'z' : chars[odd], odd / 2),
                    Arrays.hashCode(text.toCharArray()), new String(utf8, StandardCharsets.UTF_8), StandardCharsets.US_ASCII.encode(CharBuffer.wrap(chars)));
                String part = plain.substring(length / 2, Math.min(length, length / 2 + 1 + random.nextInt(11)));
                strings = strings * 31 + Objects.hash(text.indexOf(part), text.indexOf(part, odd), text.indexOf(part + 'a'), text.indexOf(text + 'a'), text.indexOf(text),
                    "\u00ff".repeat(length), Arrays.hashCode(random.ints(length).toArray()));
                long[] longs = text.chars().asLongStream().toArray();
                arrays = arrays * 31 + Objects.hash(Arrays.mismatch(utf8, other), Arrays.compare(chars, plain.toCharArray()), Arrays.mismatch(longs, plain.chars().asLongStream().toArray()));
                Arrays.fill(utf8, (byte) odd);
                arrays += Arrays.hashCode(utf8);
            }
        }
        for (int bits = 33; bits < 2200; bits += 53) {
            BigInteger x = new BigInteger(bits, random), y = new BigInteger(1 + random.nextInt(2 * bits), random), ones = BigInteger.ONE.shiftLeft(bits / 64 * 64 + 64).subtract(BigInteger.ONE);
            big = big * 31 + Objects.hash(x.multiply(y), x.multiply(x), y.pow(2), ones.multiply(ones), y.modPow(BigInteger.valueOf(65537 + bits), x.setBit(0)), ones.subtract(BigInteger.TWO).modPow(BigInteger.valueOf(bits), ones));
        }
        for (int i = 0; i < 500; i++) {
            double x = random.nextDouble(-20, 20), y = Math.abs(x);
            math = math * 31 + Arrays.hashCode(new double[] {Math.sin(x), Math.cos(x), Math.tan(x), Math.tanh(x), Math.exp(x), Math.log(y), Math.log10(y), Math.pow(y, x), Math.sqrt(y), Math.cbrt(x), Math.fma(x, y, 0.1)});
        }
        System.out.println("strings " + strings + "\narrays " + arrays + "\nbig " + big + "\nmath " + math);
        java.util.zip.CRC32C crc = new java.util.zip.CRC32C();
        for (int length = 0; length < 70; length++) {
            byte[] bytes = new byte[length];
            random.nextBytes(bytes);
            crc.update(bytes, length / 3, length / 2);
            crc.update(java.nio.ByteBuffer.allocateDirect(length).put(bytes).position(length / 4));
        }
        System.out.println("crc32c " + crc.getValue() + "\nallocations " + allocations());
        try { Arrays.fill((byte[]) null, (byte) 0); } catch (NullPointerException e) { System.out.println("fill null"); }
        try { "abc".getChars(0, 3, new char[2], 0); } catch (IndexOutOfBoundsException e) { System.out.println("short target"); }
        double[] zeros = {0.0, Double.NaN, 1}, twins = {0.0, Double.longBitsToDouble(0x7ff8000000000001L), 2};
        System.out.println(Arrays.mismatch(zeros, twins));
    }

    static class Sheep implements Cloneable {
        int age; long weight; Object name;
        Sheep copy() throws CloneNotSupportedException { return (Sheep) clone(); }
    }
    static class Lamb extends Sheep { byte wool = 5; }
    static class Ram extends Sheep { long[] horns = {1}; }
    static class Wolf { Object copy() throws CloneNotSupportedException { return clone(); } }

    // Runs long enough to be compiled, and only then meets the failing cases.
    static long allocations() {
        Sheep[] flock = {new Sheep(), new Lamb(), new Ram()};
        Class<?>[] types = {String.class, long.class, int[].class, void.class, null};
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            boolean odd = i > 299_000;
            try {
                Sheep old = flock[i % 3], sheep = flock[i % 3] = old.copy();
                sum += sheep.age++ + (sheep.weight += i) + (sheep.name == old.name ? 1 : 0) + (sheep instanceof Lamb lamb ? lamb.wool : 0) + old.age;
                sheep.name = types;
                short[] shorts = new short[i % 90];
                Arrays.fill(shorts, (short) i);
                sum += Arrays.hashCode(shorts.clone()) + flock.clone()[i % 3].age;
                int[][] grid = new int[i % 5 - (odd ? 1 : 0)][i % 7 - (odd ? 1 : 0)];
                for (int[] row : grid) sum += row.length + (row.length > 0 ? row[0]++ : 0);
                Object array = java.lang.reflect.Array.newInstance(types[i % (odd ? 5 : 3)], i % 4);
                sum += array.getClass().getName().length() + java.lang.reflect.Array.getLength(array);
                sum += ((String[]) java.lang.reflect.Array.newInstance(String.class, i % 11 - (odd ? 1 : 0))).length;
                if (odd) new Wolf().copy();
            } catch (CloneNotSupportedException | RuntimeException e) {
                sum = sum * 31 + e.getClass().getName().hashCode();
            }
        }
        return sum;
    }
}
