
/** Two locks, taken in both orders. */
public class LockOrderOfTwo {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Object a = new Object(); Object b = new Object(); Threads.together(() -> Threads.nest(a, b), () -> Threads.nest(repaired ? a : b, repaired ? b : a));
}
}
