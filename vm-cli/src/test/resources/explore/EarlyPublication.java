
/** The flag is raised before the data is there; the reader spins on it. */
public class EarlyPublication {
static volatile boolean ready; static String data;

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Threads.together(() -> { if (repaired) { data = "set"; } ready = true; data = "set"; }, () -> { while (!ready) {} assert data.length() == 3; });
}
}
