// Checks StackWalker with each option, across batches, reflection and virtual threads.
import java.lang.StackWalker.Option;
import java.util.*;
import java.util.concurrent.Callable;

public class StackWalking {
    static List<String> classes(Option... options) {
        return StackWalker.getInstance(Set.of(options)).walk(s -> s.map(f -> f.getClassName().replaceAll("\\$\\$Lambda.*|LambdaForm.*|\\$Holder", "*")).filter(n -> !n.startsWith("java.lang.invoke")).toList());
    }
    public static void report() {
        System.out.println(classes());
        System.out.println(classes(Option.SHOW_REFLECT_FRAMES));
        System.out.println(classes(Option.SHOW_HIDDEN_FRAMES));
        System.out.println(classes(Option.DROP_METHOD_INFO));
        System.out.println(StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass());
    }
    static long count(int depth, double unused) {
        if (depth > 0) return count(depth - 1, 0);
        StackWalker walker = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);
        StackWalker.StackFrame top = walker.walk(s -> s.findFirst()).get();
        System.gc();
        System.out.println(top + " " + top.getMethodType() + " " + top.getByteCodeIndex() + " " + top.isNativeMethod() + " " + top.getDeclaringClass());
        return walker.walk(s -> s.filter(f -> f.getMethodName().equals("count") && walker.walk(inner -> inner.findAny()).isPresent()).count());
    }
    public static void main(String[] args) throws Exception {
        Callable<Object> reflective = () -> StackWalking.class.getMethod("report").invoke(null);
        reflective.call();
        System.out.println(count(300, 0));
        Thread.ofVirtual().start(() -> System.out.println(count(40, 0))).join();
        try { StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass(); } catch (IllegalCallerException e) { System.out.println("main has no caller"); }
    }
}
