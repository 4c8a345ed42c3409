// options: -Xmixed -Dmortise.compiler.synchronous=true -Dmortise.compiler.strict=true
// A compiled loop reads memory that another thread frees. It is so large that this unmaps it, and a late read would be a crash.
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;

public class ClosedArenas {
    public static void main(String[] args) throws InterruptedException {
        for (int round = 0; round < 5; round++) {
            Arena arena = Arena.ofShared();
            MemorySegment segment = arena.allocate(40 << 20);
            // The first reader is refused at once, so the loop is compiled with that path known.
            if (round == 0) arena.close();
            Thread reader = Thread.ofPlatform().start(() -> {
                try { while (segment.get(JAVA_LONG, 1 << 20) == 0) { } } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
            });
            if (round > 0) { Thread.sleep(100); arena.close(); }
            reader.join();
        }
    }
}
