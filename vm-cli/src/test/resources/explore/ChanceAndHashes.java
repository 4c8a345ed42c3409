import java.util.concurrent.ThreadLocalRandom;

/** Always fails, with values that differ between runs of an ordinary VM. */
public class ChanceAndHashes {


public static void main(String[] args) throws Exception {
throw new IllegalStateException(new Object().hashCode() + " " + Math.random() + " " + new java.util.Random().nextInt() + " " + ThreadLocalRandom.current().nextInt() + " " + System.currentTimeMillis() + " " + java.util.Set.of("a", "b", "c", "d"));
}
}
