// Checks that each kind of instruction and expression gets HotSpot's helpful message.
import java.util.*;
import java.util.function.*;

public class NullPointerMessages {
    static class Node { Node next; int value; long[] longs; Node[] children = new Node[3]; Node self() { return next; } static Node none() { return null; }
        void take(Object a, String b, StringBuilder c, int[][] d, List<?> e, Objects f, long g) { }
        int viaThis() { return next.next.value; }
        int viaParameter(long wide, Node node) { return node.value; }
        int viaWrittenParameter(Node node) { node = node.next; return node.value; }
    }
    static Node shared; static int index = 1;
    static void show(Runnable action) {
        try { action.run(); System.out.println("nothing thrown"); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
    }
    public static void main(String[] args) {
        Node node = new Node(), ring = new Node(); ring.next = ring;
        show(() -> shared.value++);
        show(() -> node.next.value = 1);
        show(() -> node.longs[0]++);
        show(() -> node.longs[0] = 5);
        show(() -> System.out.println(node.longs.length));
        show(() -> node.children[index].self());
        show(() -> node.children[index + 1].self());
        show(() -> node.children[2].take(null, null, null, null, null, null, 1));
        show(() -> node.children["a".length()].value++);
        show(() -> node.self().self());
        show(() -> Node.none().next.self());
        show(() -> ring.next.next.next.next.next.next.longs[0]++);
        show(() -> ring.self().next.children[0].hashCode());
        show(() -> (index > 0 ? shared : node).self());
        show(() -> ((String) (Object) shared).length());
        show(() -> ((String) null).length());
        show(() -> { synchronized (shared) { index++; } });
        show(() -> { RuntimeException none = null; throw none; });
        show(() -> { boolean[][][] cube = new boolean[1][200][]; int i = 0; cube[i][150][0] = true; });
        show(() -> { Integer boxed = new HashMap<String, Integer>().get(""); index = boxed; });
        show(() -> { List<String> list = null; for (String s : list) index++; });
        show(() -> { Thread.State state = null; switch (state) { case NEW -> index++; default -> index--; } });
        show(node::viaThis);
        show(() -> node.viaParameter(1, null));
        show(() -> node.viaWrittenParameter(node));
        show(() -> ((Function<String, Integer>) String::length).apply(null));
        show(() -> { throw new NullPointerException(); });
        show(() -> Objects.requireNonNull(null));
        show(() -> System.arraycopy(null, 0, args, 0, 0));
        show(() -> new StringBuilder((String) null));
        show(() -> "".contains(null));
        show(() -> { try { shared.self(); } catch (NullPointerException e) { e.fillInStackTrace(); throw e; } });
    }
}
