// options: -Xmixed -Dmortise.compiler.synchronous=true -Dmortise.compiler.strict=true
// Two plain fields whose change a compiled loop must see: whether an arena is open, and a call site's target.
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.time.Duration;

public class ChangesUnderLoops {
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));

    public static void main(String[] args) throws InterruptedException {
        closeArenas();
        MethodHandle first = SITE.getTarget();
        Thread watcher = Thread.ofPlatform().daemon().start(() -> { while (SITE.getTarget() == first) { } });
        Thread.sleep(200);
        SITE.setTarget(MethodHandles.constant(int.class, 2));
        MutableCallSite.syncAll(new MutableCallSite[] {SITE});
        System.out.println("new target seen: " + watcher.join(Duration.ofSeconds(10)));
    }

    /** The memory is so large that freeing unmaps it, and a late read would be a crash. */
    static void closeArenas() throws InterruptedException {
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
