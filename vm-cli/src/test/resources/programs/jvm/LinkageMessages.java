// Classes that have changed since their callers were compiled: what each instruction throws, at first and when it is tried again.
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.*;
import java.lang.classfile.attribute.*;
import java.lang.constant.*;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Consumer;

public class LinkageMessages extends ClassLoader {
    static final ClassDesc A = ClassDesc.of("p.A"), B = ClassDesc.of("p.B"), I = ClassDesc.of("p.I"), J = ClassDesc.of("p.J"), CALLER = ClassDesc.of("q.Caller");
    static final ClassDesc NEIGHBOUR = ClassDesc.of("q.Neighbour"), MISSING = ClassDesc.of("q.Missing");
    static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, ABSTRACT = ACC_PUBLIC | ACC_ABSTRACT;
    final Map<String, byte[]> files = new HashMap<>();

    public static Object bootstrap(MethodHandles.Lookup lookup, String name, TypeDescriptor type) {
        System.out.println("  bootstrap " + name);
        if (name.equals("error")) throw new AssertionError(name);
        throw new IllegalStateException(name);
    }

    LinkageMessages() { super("world", LinkageMessages.class.getClassLoader()); }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get("L" + name.replace('.', '/') + ";");
        if (bytes == null) throw new ClassNotFoundException(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    LinkageMessages with(ClassDesc name, int flags, ClassDesc parent, Consumer<ClassBuilder> body) {
        files.put(name.descriptorString(), ClassFile.of().build(name, c -> {
            c.withFlags(flags).withSuperclass(parent);
            if (flags != INTERFACE) c.withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, b -> b.aload(0).invokespecial(parent, INIT_NAME, MTD_void).return_());
            body.accept(c);
        }));
        return this;
    }

    static ClassBuilder method(ClassBuilder c, String name, int flags) {
        return (flags & ACC_ABSTRACT) != 0 ? c.withMethod(name, MTD_void, flags, _ -> { }) : c.withMethodBody(name, MTD_void, flags, CodeBuilder::return_);
    }

    static CodeBuilder make(CodeBuilder b, ClassDesc type) { return b.new_(type).dup().invokespecial(type, INIT_NAME, MTD_void); }

    /** An abstract class and an interface with members of each kind, and a class that implements none of them. */
    static LinkageMessages world() {
        return new LinkageMessages()
            .with(I, INTERFACE, CD_Object, c -> method(method(c, "ofInterface", ABSTRACT), "staticOfInterface", ACC_PUBLIC | ACC_STATIC))
            .with(A, ABSTRACT, CD_Object, c -> {
                Map.of("abstract", ABSTRACT, "instance", ACC_PUBLIC, "static", ACC_PUBLIC | ACC_STATIC, "private", ACC_PRIVATE, "package", ACC_ABSTRACT, "protected", ACC_PROTECTED | ACC_STATIC)
                    .forEach((name, flags) -> method(c, name, flags).withField(name, CD_int, flags & ~ACC_ABSTRACT));
                c.withField("final", CD_int, ACC_PUBLIC | ACC_FINAL).withMethodBody(INIT_NAME, MethodTypeDesc.of(CD_void, CD_int), ACC_PUBLIC, b -> b.aconst_null().athrow());
            })
            .with(B, ACC_PUBLIC, A, c -> c.withInterfaceSymbols(I));
    }

    void run(String title, Consumer<CodeBuilder> code) { run(title, CD_Object, _ -> { }, code); }

    void run(String title, ClassDesc parent, Consumer<ClassBuilder> more, Consumer<CodeBuilder> code) {
        System.out.println(title);
        with(CALLER, ACC_PUBLIC, parent, more.andThen(c -> c.withMethodBody("run", MTD_void, ACC_PUBLIC | ACC_STATIC, code.andThen(CodeBuilder::return_))));
        Throwable earlier = null;
        for (int i = 0; i < 2; i++) {
            try {
                loadClass("q.Caller").getMethod("run").invoke(null);
                System.out.println("  runs");
            } catch (ReflectiveOperationException | LinkageError e) {
                Throwable thrown = e instanceof InvocationTargetException ? e.getCause() : e;
                String text = thrown + (thrown.getCause() == null ? "" : " <- " + thrown.getCause().getClass()) + (thrown == earlier ? ", the same object" : "");
                System.out.println("  " + text.replaceAll(" @\\w+", ""));
                earlier = thrown;
            }
        }
    }

    static void calls() {
        world().run("abstract", b -> make(b, B).invokevirtual(A, "abstract", MTD_void));
        world().run("not implemented", b -> make(b, B).invokeinterface(I, "ofInterface", MTD_void));
        world().run("not an implementation", b -> b.ldc("s").invokeinterface(I, "ofInterface", MTD_void));
        world().with(B, ACC_PUBLIC, A, c -> method(c, "instance", ABSTRACT)).run("abstract again", b -> make(b, B).invokevirtual(A, "instance", MTD_void));
        world().with(J, INTERFACE, CD_Object, c -> method(c, "other", ACC_PUBLIC)).with(B, ACC_PUBLIC, A, c -> c.withInterfaceSymbols(I, J))
            .run("not implemented, beside a default", b -> make(b, B).invokeinterface(I, "ofInterface", MTD_void));
        world().run("abstract super", A, _ -> { }, b -> make(b, CALLER).invokespecial(A, "abstract", MTD_void));
        world().run("static as virtual", b -> make(b, B).invokevirtual(B, "static", MTD_void));
        world().run("virtual as static", b -> b.invokestatic(B, "instance", MTD_void));
        world().run("static as interface", b -> make(b, B).invokeinterface(I, "staticOfInterface", MTD_void));
        world().run("interface as class", b -> b.invokestatic(I, "staticOfInterface", MTD_void, false));
        world().run("class as interface", b -> b.invokestatic(A, "static", MTD_void, true));
        world().run("interface as virtual", b -> make(b, B).invokevirtual(I, "ofInterface", MTD_void));
        world().run("virtual as interface", b -> make(b, B).invokeinterface(A, "instance", MTD_void));
        world().run("inherited constructor", b -> b.new_(B).iconst_0().invokespecial(B, INIT_NAME, MethodTypeDesc.of(CD_void, CD_int)));
        for (String name : List.of("private", "package", "absent")) world().run(name, b -> make(b, B).invokevirtual(B, name, MTD_void));
    }

    static void fields() {
        world().run("static field as instance", b -> make(b, B).getfield(B, "static", CD_int));
        world().run("instance field as static", b -> b.getstatic(B, "instance", CD_int));
        world().run("final field", b -> make(b, B).iconst_0().putfield(B, "final", CD_int));
        world().run("protected field", b -> b.getstatic(B, "protected", CD_int));
        world().run("field of an array", b -> b.getstatic(CD_int.arrayType(), "length", CD_int));
    }

    static void constants() {
        world().run("missing class", b -> b.ldc(MISSING));
        world().run("missing type", b -> b.ldc(MethodTypeDesc.of(MISSING)));
        for (String name : List.of("absent", "private", "static")) {
            world().run("handle of " + name, b -> b.ldc(MethodHandleDesc.ofMethod(Kind.VIRTUAL, A, name, MTD_void)));
        }
        world().run("handle of an absent field", b -> b.ldc(MethodHandleDesc.ofField(Kind.GETTER, A, "absent", CD_int)));
        DirectMethodHandleDesc bootstrap = MethodHandleDesc.ofMethod(Kind.STATIC, ClassDesc.of("LinkageMessages"), "bootstrap",
            MethodTypeDesc.of(CD_Object, CD_MethodHandles_Lookup, CD_String, ClassDesc.of(TypeDescriptor.class.getName())));
        for (String name : List.of("exception", "error")) {
            world().run("constant", b -> b.ldc(DynamicConstantDesc.ofNamed(bootstrap, name, CD_Object)));
            world().run("call site", b -> b.invokedynamic(DynamicCallSiteDesc.of(bootstrap, name, MTD_void)));
        }
    }

    static void nests() {
        for (ClassDesc host : List.of(NEIGHBOUR, MISSING, A)) {
            world().with(NEIGHBOUR, ACC_PUBLIC, CD_Object, c -> method(c, "private", ACC_PRIVATE | ACC_STATIC))
                .run("host " + host.displayName(), CD_Object, c -> c.with(NestHostAttribute.of(host)), b -> b.invokestatic(NEIGHBOUR, "private", MTD_void));
        }
    }

    static void supertypes() {
        for (int flags : new int[] {0, ACC_ABSTRACT}) world().with(A, flags, CD_Object, _ -> { }).run("hidden parent", A, _ -> { }, _ -> { });
        world().with(A, ACC_PUBLIC, CD_Object, c -> c.with(PermittedSubclassesAttribute.ofSymbols(B))).run("not permitted", A, _ -> { }, _ -> { });
        world().with(A, ACC_PUBLIC, CD_Object, c -> c.with(PermittedSubclassesAttribute.ofSymbols(NEIGHBOUR))).with(NEIGHBOUR, 0, A, _ -> { })
            .run("permitted from another package", b -> b.ldc(NEIGHBOUR));
        world().run("sealed in another module", CD_Object, c -> c.withInterfaceSymbols(CD_ConstantDesc), _ -> { });
    }

    public static abstract class Shape { public abstract int sides(); }
    static int total(Shape[] shapes) { int sum = 0; for (Shape shape : shapes) sum += shape.sides(); return sum; }

    /** A call that has seen many classes, and is hot, meets one without the method. */
    static void hotCall() throws ReflectiveOperationException {
        Shape[] shapes = new Shape[4];
        for (int i = 0; i < shapes.length; i++) {
            int sides = i;
            shapes[i] = shape(c -> c.withMethodBody("sides", MethodTypeDesc.of(CD_int), ACC_PUBLIC, b -> b.loadConstant(sides).ireturn()));
        }
        Shape[] broken = {shapes[0], shape(_ -> { })};
        long sum = 0, errors = 0;
        for (int i = 1; i <= 3_000_000; i++) {
            try { sum += total(i % 500_000 == 0 ? broken : shapes); } catch (AbstractMethodError e) { errors++; }
        }
        System.out.println(sum + " sides, " + errors + " errors");
    }

    static Shape shape(Consumer<ClassBuilder> body) throws ReflectiveOperationException {
        return (Shape) new LinkageMessages().with(B, ACC_PUBLIC, Shape.class.describeConstable().get(), body).loadClass("p.B").getConstructor().newInstance();
    }

    static int recurse() { return recurse() + 1; }

    public static void main(String[] args) throws Exception {
        calls();
        fields();
        constants();
        nests();
        supertypes();
        hotCall();
        try { MethodHandles.lookup().findConstructor(Runnable.class, MethodType.methodType(void.class)); } catch (ReflectiveOperationException e) { System.out.println(e + " <- " + e.getCause()); }
        try { Array.newInstance(int.class, new int[0]); } catch (IllegalArgumentException e) { System.out.println(e); }
        try { recurse(); } catch (StackOverflowError e) { e.addSuppressed(new Error()); System.out.println(e.getSuppressed().length + " suppressed"); }
    }
}
