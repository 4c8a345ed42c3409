import java.util.List;
import java.util.Vector;

/** The element that was checked for is gone. */
public class VectorCheckThenAct {
static void drop(Vector<String> items) { if (!items.isEmpty()) { items.remove(0); } }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Vector<String> items = new Vector<>(List.of("only")); Threads.Task drop = () -> { synchronized (repaired ? items : new Object()) { drop(items); } }; Threads.together(drop, drop);
}
}
