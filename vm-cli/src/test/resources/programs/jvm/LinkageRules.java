// Checks the errors, and their messages, for supertypes, final methods, sealed classes, access, versions and loader constraints.
import java.lang.classfile.*;
import java.lang.constant.*;
import static java.lang.constant.ConstantDescs.*;
import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

public class LinkageRules {
    public sealed interface Closed permits Only { }
    record Only() implements Closed { }
    static class Hidden { }
    public static class Data { }
    public interface Sink { void take(Data data); }
    public static class Broken { static { if (true) throw new IllegalStateException("first"); } }
    static class Loader extends ClassLoader {
        Loader() { super("own", LinkageRules.class.getClassLoader()); }
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    static byte[] build(String name, Consumer<ClassBuilder> body) { return ClassFile.of().build(ClassDesc.of(name), c -> body.accept(c.withFlags(1))); }
    static ClassDesc of(Class<?> type) { return type.describeConstable().get(); }
    static void attempt(boolean withMessage, Callable<Object> action) {
        try { System.out.println(action.call()); }
        catch (Throwable t) { System.out.println(withMessage ? t.toString().replaceAll(" @\\w+", "") : t.getClass()); }
    }
    static void define(boolean withMessage, Consumer<ClassBuilder> body) {
        attempt(withMessage, () -> Class.forName("G", true, new Loader().define(build("G", body)).getClassLoader()));
    }
    static void run(Consumer<CodeBuilder> code) { define(true, c -> c.withMethodBody(CLASS_INIT_NAME, MTD_void, 8, b -> { code.accept(b); b.return_(); })); }
    public static void main(String[] args) {
        define(true, c -> c.withSuperclass(CD_String));
        define(true, c -> c.withSuperclass(CD_List));
        define(true, c -> c.withInterfaceSymbols(CD_Number));
        define(false, c -> c.withInterfaceSymbols(of(Closed.class)));
        define(false, c -> c.withSuperclass(of(Hidden.class)));
        define(true, c -> c.withSuperclass(ClassDesc.of("jdk.internal.loader.BuiltinClassLoader")));
        define(true, c -> c.withMethodBody("notify", MTD_void, 1, CodeBuilder::return_));
        define(true, c -> c.withMethodBody("notify", MTD_void, 2, CodeBuilder::return_));
        for (int[] v : new int[][] {{70, 0}, {69, 65535}, {68, 65535}, {69, 1}, {45, 3}}) attempt(true, () -> new Loader().define(build("G", c -> c.withVersion(v[0], v[1]))));
        run(b -> b.ldc(of(Hidden.class)));
        run(b -> b.ldc(ClassDesc.of("jdk.internal.misc.Unsafe")));
        run(b -> b.ldc("s").getfield(CD_String, "hash", CD_int));
        run(b -> b.new_(CD_Class));
        attempt(true, () -> { Loader l = new Loader(); l.define(build("G", c -> { })); return l.define(build("G", c -> { })); });
        attempt(false, () -> {
            Loader l = new Loader();
            l.define(build(Data.class.getName(), c -> { }));
            return l.define(build("G", c -> c.withInterfaceSymbols(of(Sink.class)).withMethodBody("take", MethodTypeDesc.of(CD_void, of(Data.class)), 1, CodeBuilder::return_))).getMethods();
        });
        // A hidden class is not the class that its descriptors name.
        attempt(false, () -> MethodHandles.lookup().defineHiddenClass(build(Data.class.getName(), c -> c.withMethodBody("self", MethodTypeDesc.of(of(Data.class)), 1, b -> b.aload(0).areturn())), true));
        for (int i = 0; i < 2; i++)
            try { new Broken(); } catch (LinkageError e) { System.out.println(e + " / " + e.getCause()); }
    }
}
