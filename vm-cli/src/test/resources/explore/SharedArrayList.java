import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list without a lock loses an element. */
public class SharedArrayList {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
List<Integer> plain = new ArrayList<>(List.of(0)); List<Integer> list = repaired ? Collections.synchronizedList(plain) : plain; Threads.together(() -> list.add(1), () -> list.add(2)); assert list.size() == 3;
}
}
