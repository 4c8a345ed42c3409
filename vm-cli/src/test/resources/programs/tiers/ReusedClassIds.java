// options: -Dmortise.compiler.synchronous=true -Dmortise.compiler.strict=true -Dmortise.compiler.threshold=200
// Generations of classes come and go, so later ones take the ids of earlier ones. No call, cast or store may mistake one for another.
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.IntSupplier;

public class ReusedClassIds {
    public interface Marked { }
    public static class Base implements IntSupplier {
        public int inherited() { return -1; }
        public int own() { return -2; }
        @Override public int getAsInt() { return -3; }
    }
    static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    static final int KINDS = 5;
    static final MethodTypeDesc INT = MethodTypeDesc.of(CD_int);
    static final ClassDesc BASE = Base.class.describeConstable().get();

    static byte[] file(int kind) {
        return ClassFile.of().build(ClassDesc.of("Kind" + kind), c -> {
            c.withFlags(ACC_PUBLIC).withSuperclass(BASE);
            if (kind % 2 == 1) c.withInterfaceSymbols(Marked.class.describeConstable().get());
            c.withMethodBody("constant", INT, ACC_PUBLIC | ACC_STATIC, b -> b.loadConstant(kind).ireturn());
            c.withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, b -> b.aload(0).invokespecial(BASE, INIT_NAME, MTD_void).return_());
            for (String name : kind < 2 ? List.of("own", "getAsInt") : List.of("own", "getAsInt", "inherited"))
                c.withMethodBody(name, INT, ACC_PUBLIC, b -> b.loadConstant(kind).ireturn());
        });
    }

    static int outcome(Base object, MethodHandle constant, Object[] onlyMarked) throws Throwable {
        int digits = object.own() + 10 * ((IntSupplier) object).getAsInt() + 100 * object.inherited() + 1000 * (int) constant.invokeExact();
        synchronized (object) { digits += object instanceof Marked ? 10_000 : 0; }
        try { onlyMarked[0] = object; } catch (ArrayStoreException e) { digits += 100_000; }
        return digits;
    }

    /** Most of its classes only make up a batch of ids. */
    static void generation(List<byte[]> files, int round, Set<String> seen) throws Throwable {
        List<Class<?>> types = new ArrayList<>();
        for (int i = 0; i < 1100; i++) types.add(new Loader().define(files.get((round + i) % KINDS)));
        // To and fro, so that a cache with one entry next meets the id that it holds.
        for (Class<?> type : round % 2 == 0 ? types.subList(0, 40) : types.subList(0, 40).reversed()) {
            Base object = (Base) type.getConstructor().newInstance();
            MethodHandle constant = MethodHandles.lookup().findStatic(type, "constant", MethodType.methodType(int.class));
            for (int i = 0; i < 3; i++) seen.add(type.getName() + ": " + outcome(object, constant, new Marked[1]));
        }
    }

    public static void main(String[] args) throws Throwable {
        List<byte[]> files = new ArrayList<>();
        for (int kind = 0; kind < KINDS; kind++) files.add(file(kind));
        // The first two receivers last, and share a method, so compiled code tests others for that method.
        for (Base lasting : List.of(new Base(), new Base() { })) outcome(lasting, MethodHandles.constant(int.class, 0), new Object[1]);
        Set<String> seen = new TreeSet<>();
        for (int round = 0; round < 8; round++) {
            generation(files, round, seen);
            System.gc();
        }
        seen.forEach(System.out::println);
    }
}
