
/** Three philosophers each take the left fork first. */
public class LockOrderOfThree {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Object a = new Object(); Object b = new Object(); Object c = new Object(); Threads.together(() -> Threads.nest(a, b), () -> Threads.nest(b, c), () -> Threads.nest(repaired ? a : c, repaired ? c : a));
}
}
