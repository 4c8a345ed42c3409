// options: -Xmx24m
// Checks that endless recursion and allocation, by every route, end in an error that the program survives.
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

public class Exhaustion {
    static void attempt(String what, Callable<Object> action) {
        Throwable outcome = null;
        try { action.call(); } catch (Throwable t) { outcome = t; }
        while (outcome != null && outcome.getCause() != null) outcome = outcome.getCause();
        System.out.println(what + ": " + (outcome == null ? "returned" : outcome.getClass().getName()));
    }
    static int plain() { return plain() + 1; }
    static synchronized int locked(Object lock) { synchronized (lock) { return locked(lock) + 1; } }
    public static Object reflective(Method self) throws Exception {
        try { return self.invoke(null, self); } catch (InvocationTargetException e) { throw (Error) e.getCause(); }
    }
    static Object handled(MethodHandle self) throws Throwable { return (Object) self.invokeExact(self); }
    static int retrying(int depth) { try { return retrying(depth + 1); } catch (StackOverflowError e) { return String.valueOf(depth).isEmpty() ? 0 : 1; } }
    static class Initializing { static final int VALUE = plain(); }
    static class Circular extends ClassLoader {
        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException { return Class.forName("Again", false, this); }
    }
    static void recursions() {
        Object lock = new Object();
        attempt("plain", Exhaustion::plain);
        attempt("locked", () -> locked(lock));
        System.out.println(Thread.holdsLock(lock));
        attempt("reflective", () -> reflective(Exhaustion.class.getMethod("reflective", Method.class)));
        attempt("handle", () -> { try { return handled(MethodHandles.lookup().findStatic(Exhaustion.class, "handled", MethodType.methodType(Object.class, MethodHandle.class))); } catch (Error e) { throw e; } catch (Throwable t) { return t; } });
        attempt("proxy", () -> Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (p, m, a) -> p.toString()).toString());
        attempt("collection", () -> { List<Object> a = new ArrayList<>(); a.add(List.of(a)); return a.hashCode(); });
        attempt("loader", () -> Class.forName("First", false, new Circular()));
        attempt("retrying", () -> retrying(0));
    }
    public static void main(String[] args) throws Exception {
        recursions();
        attempt("initializer", () -> Initializing.VALUE);
        Thread.ofPlatform().stackSize(1).start(Exhaustion::recursions).join();
        Thread.ofVirtual().start(Exhaustion::recursions).join();
        attempt("small objects", () -> { Object[] chain = null; while (true) chain = new Object[] {chain}; });
        attempt("builder", () -> { StringBuilder text = new StringBuilder("x"); while (true) text.append(text); });
        attempt("exceptions", () -> { List<Throwable> kept = new LinkedList<>(); while (true) kept.add(new Exception()); });
        attempt("huge array", () -> new long[Integer.MAX_VALUE]);
        attempt("huge matrix", () -> new int[1 << 15][1 << 15]);
        attempt("direct", () -> java.nio.ByteBuffer.allocateDirect(1 << 30));
        attempt("afterwards", () -> new byte[8 << 20]);
    }
}
