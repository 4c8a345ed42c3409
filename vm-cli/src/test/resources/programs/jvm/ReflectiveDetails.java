// options: -ea:ReflectiveDetails$Checked
// Checks nests, sealed classes, records, parameters, type annotations, arrays, assertions and serialization.
import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

public class ReflectiveDetails {
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
    @interface Tag { long n() default 1L << 40; double d() default 0.5; String[] s() default {"é\0"}; Class<?> c() default int[].class; }
    sealed interface Shape extends Serializable permits Point, Blob { }
    record Point(@Tag(n = 3) int x, List<@Tag String> names) implements Shape { Point { } }
    static final class Blob extends Base implements Shape { transient int lost = 5; final Object[] ring = {this, Thread.State.NEW, 1.5f}; }
    static class Base { int fromConstructor = 7; }
    static class Checked { static boolean on() { boolean on = false; assert on = true; return on; } }
    static void show(Callable<Object> action) {
        try { System.out.println(Arrays.deepToString(new Object[] {action.call()})); } catch (Throwable t) { System.out.println(t); }
    }
    static Object copy(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(value);
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
    public static void main(String[] args) {
        class Local { }
        for (Class<?> c : List.of(Local.class, new Object() { }.getClass(), Point.class, Shape.class, Tag.class, int.class, void.class, Blob[][].class, Thread.State.class))
            show(() -> Arrays.asList(c.toGenericString(), c.getSimpleName(), c.getCanonicalName(), c.getEnclosingMethod(), c.getDeclaringClass(), c.getNestHost(), c.getSuperclass(), Arrays.toString(c.getInterfaces()), Arrays.toString(c.getPermittedSubclasses()), c.accessFlags(), c.isRecord()));
        show(() -> Arrays.stream(Point.class.getNestMembers()).map(Class::getName).sorted().toList());
        show(() -> Arrays.stream(ReflectiveDetails.class.getDeclaredClasses()).map(Class::getName).sorted().toList());
        for (RecordComponent c : Point.class.getRecordComponents()) show(() -> List.of(c.getAccessor(), c.getGenericType(), c.getAnnotatedType().toString().length(), c.getAnnotations().length));
        show(() -> { Tag t = Point.class.getRecordComponents()[0].getAnnotation(Tag.class); return List.of(t.n(), t.d(), t.s()[0].length(), t.c()); });
        show(() -> Point.class.getDeclaredConstructors()[0].getParameters());
        show(() -> Array.newInstance(int.class, 2, 1, 0));
        show(() -> Array.newInstance(void.class, 1));
        show(() -> Array.newInstance(int.class, -1));
        show(() -> Array.getDouble(new char[] {'a'}, 0));
        show(() -> Array.getInt(new long[1], 0));
        show(() -> Array.getInt(new Integer[1], 0));
        show(() -> Array.get(new int[1], 1));
        show(() -> Array.getLength("text"));
        show(() -> { float[] a = new float[2]; Array.set(a, 0, 'c'); Array.setLong(a, 1, -3); return a; });
        show(() -> { Array.set(new String[1], 0, 1); return null; });
        show(() -> { Array.set(new int[1], 0, null); return null; });
        for (String name : List.of("", "a.b", "a/b", "[Lnone;", "[[D", "[Ljava.lang.String", "Ljava.lang.String;")) show(() -> Class.forName(name));
        show(() -> Class.forName("a.b", false, null));
        show(() -> (Integer) (Object) new Base());
        show(() -> (String[]) (Object) new int[0]);
        show(() -> Checked.on() + " " + Base.class.desiredAssertionStatus());
        show(() -> { ClassLoader loader = Base.class.getClassLoader(); loader.setClassAssertionStatus("ReflectiveDetails$Base", true); return Base.class.desiredAssertionStatus() + " " + Checked.class.desiredAssertionStatus() + " " + Blob.class.desiredAssertionStatus(); });
        show(() -> copy(new Point(1, new ArrayList<>(List.of("a")))));
        show(() -> { Blob b = (Blob) copy(new Blob()); return List.of(b.lost, b.fromConstructor, b.ring[0] == b, b.ring[1], b.ring[2]); });
        show(() -> ((Supplier<?>) copy((Supplier<String> & Serializable) () -> "lambda")).get());
        show(() -> copy(new IllegalStateException("copied")) + " " + ObjectStreamClass.lookup(Blob.class).getSerialVersionUID());
    }
}
