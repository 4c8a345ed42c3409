
/** Two static initialisers need each other. */
public class ClassInitCycle {
static class A { static final Object OTHER = new B(); }

static class B { static final Object OTHER = new A(); }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
if (repaired) { new A(); } Threads.together(() -> new A(), () -> new B());
}
}
