// options: -Xbatch
// Loaders call one another with an argument of class Data, define their own Data or borrow one, in random order.
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.ref.WeakReference;
import java.util.*;

public class RandomConstraints extends ClassLoader {
    static final ClassDesc DATA = ClassDesc.of("Data");
    static final MethodTypeDesc TAKE = MethodTypeDesc.of(CD_void, DATA);
    static final byte[] DATA_FILE = ClassFile.of().build(DATA, c -> c.withFlags(ACC_PUBLIC));
    static int classes;
    final Map<String, Class<?>> borrowed = new HashMap<>();

    RandomConstraints() { super(null); }

    @Override protected Class<?> findClass(String name) {
        return borrowed.containsKey(name) ? borrowed.get(name) : define(DATA_FILE);
    }

    Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }

    void call(RandomConstraints other) throws Throwable {
        ClassDesc callee = ClassDesc.of("Callee" + classes++);
        borrowed.put(callee.displayName(), other.define(ClassFile.of().build(callee, c -> c.withFlags(ACC_PUBLIC).withMethodBody("take", TAKE, ACC_PUBLIC | ACC_STATIC, b -> b.return_()))));
        Class<?> caller = define(ClassFile.of().build(ClassDesc.of("Caller" + classes++),
            c -> c.withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, b -> b.aconst_null().invokestatic(callee, "take", TAKE).return_())));
        Class.forName(caller.getName(), true, this);
    }

    Class<?> data() throws ClassNotFoundException { return Class.forName("Data", false, this); }

    interface Step { void run() throws Throwable; }

    static char outcome(Step step) throws Throwable {
        try { step.run(); return '.'; } catch (LinkageError e) { return 'x'; }
    }

    static String play(Random random) throws Throwable {
        RandomConstraints[] loaders = new RandomConstraints[7];
        Arrays.setAll(loaders, _ -> new RandomConstraints());
        StringBuilder outcomes = new StringBuilder();
        for (int i = 0; i < 16; i++) {
            RandomConstraints one = loaders[random.nextInt(loaders.length)], other = loaders[random.nextInt(loaders.length)];
            outcomes.append(outcome(switch (random.nextInt(6)) {
                case 0 -> one::data;
                case 1 -> () -> { one.borrowed.put("Data", other.data()); one.data(); };
                default -> () -> one.call(other);
            }));
        }
        return outcomes.toString();
    }

    /** Returns a child that has tied the parent to the child's own Data. */
    static WeakReference<Object> bind(RandomConstraints parent) throws Throwable {
        RandomConstraints child = new RandomConstraints();
        child.data();
        child.call(parent);
        System.out.println("while the child lives: " + outcome(new RandomConstraints() {{ call(parent); }}::data));
        return new WeakReference<>(child);
    }

    public static void main(String[] args) throws Throwable {
        Random random = new Random(1);
        for (int game = 0; game < 40; game++) System.out.println(play(random));
        RandomConstraints parent = new RandomConstraints(), sibling = new RandomConstraints();
        sibling.call(parent);
        WeakReference<Object> child = bind(parent);
        for (int i = 0; i < 10 && child.get() != null; i++) System.gc();
        System.out.println("once it is gone: " + outcome(parent::data) + outcome(sibling::data));
    }
}
