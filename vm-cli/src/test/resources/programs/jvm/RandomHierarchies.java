// Calls one method through random hierarchies that javac would refuse: by each instruction, by handles and by reflection.
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;
import static java.lang.invoke.MethodHandleInfo.*;

import java.lang.classfile.*;
import java.lang.constant.*;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Consumer;

public class RandomHierarchies extends ClassLoader {
    static final List<String> TYPES = List.of("p.I", "p.J", "p.K", "p.A", "q.B", "p.C");
    static final int FIRST_CLASS = 3, NONE = -1;
    static final int[] IN_INTERFACE = {NONE, NONE, ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC, ACC_PUBLIC | ACC_ABSTRACT, ACC_PUBLIC | ACC_ABSTRACT, ACC_PRIVATE, ACC_PUBLIC | ACC_STATIC};
    // Not private or static: HotSpot lets those hide an interface's method, against JVMS 5.4.6.
    static final int[] IN_CLASS = {NONE, NONE, NONE, NONE, NONE, NONE, ACC_PUBLIC, ACC_PUBLIC, ACC_PROTECTED, 0, ACC_PUBLIC | ACC_ABSTRACT, ACC_ABSTRACT};
    static final List<Opcode> OPCODES = List.of(Opcode.INVOKEVIRTUAL, Opcode.INVOKEINTERFACE, Opcode.INVOKESPECIAL, Opcode.INVOKESTATIC);
    static final MethodTypeDesc M = MethodTypeDesc.of(CD_String), CALLER = MethodTypeDesc.of(CD_String, CD_Object);
    static final ClassFile FILES = ClassFile.of(StackMapsOption.DROP_STACK_MAPS);

    final Map<String, byte[]> files = new HashMap<>();
    final StringBuilder shape = new StringBuilder();
    final Random random;

    RandomHierarchies(int seed) {
        super("world", null);
        random = new Random(seed * 7919L);
        for (int i = 0; i < TYPES.size(); i++) generate(i);
    }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(name);
        if (bytes == null) throw new ClassNotFoundException(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    static ClassDesc type(int index) { return ClassDesc.of(TYPES.get(index)); }

    void generate(int self) {
        boolean isClass = self >= FIRST_CLASS;
        List<Integer> supers = new ArrayList<>();
        for (int i = 0; i < Math.min(self, FIRST_CLASS); i++) if (random.nextInt(3) == 0) supers.add(i);
        int[] choices = isClass ? IN_CLASS : IN_INTERFACE;
        int flags = choices[random.nextInt(choices.length)];
        shape.append(TYPES.get(self)).append(supers.stream().map(TYPES::get).toList()).append(flags == NONE ? "" : Modifier.toString(flags) + " m").append("; ");
        ClassDesc parent = self > FIRST_CLASS ? type(self - 1) : CD_Object;
        files.put(TYPES.get(self), FILES.build(type(self), c -> {
            c.withFlags(isClass ? ACC_PUBLIC : ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT).withSuperclass(parent);
            c.withInterfaceSymbols(supers.stream().map(RandomHierarchies::type).toList());
            if (isClass) c.withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, b -> b.aload(0).invokespecial(parent, INIT_NAME, MTD_void).return_());
            if (flags != NONE && (flags & ACC_ABSTRACT) != 0) c.withMethod("m", M, flags, _ -> { });
            else if (flags != NONE) c.withMethodBody("m", M, flags, b -> b.ldc(TYPES.get(self)).areturn());
            for (int named = 0; named < TYPES.size(); named++) {
                boolean isInterface = named < FIRST_CLASS;
                for (Opcode opcode : OPCODES) {
                    boolean applies = switch (opcode) {
                        case INVOKEVIRTUAL -> !isInterface && self == 5;
                        case INVOKEINTERFACE -> isInterface && self == 4;
                        case INVOKESPECIAL -> named == self || supers.contains(named) || !isInterface && named < self;
                        default -> self == 4;
                    };
                    // The verifier would refuse the whole class for a protected method of the other package.
                    if (applies) callers(c, opcode, opcode == Opcode.INVOKESPECIAL || opcode == Opcode.INVOKEVIRTUAL && named == 4 ? self : named, named);
                }
            }
        }));
    }

    static void callers(ClassBuilder c, Opcode opcode, int receiver, int named) {
        boolean isInterface = named < FIRST_CLASS, isStatic = opcode == Opcode.INVOKESTATIC;
        Consumer<CodeBuilder> push = b -> { if (!isStatic) b.aload(0); if (!isStatic && receiver >= FIRST_CLASS || opcode == Opcode.INVOKESPECIAL) b.checkcast(type(receiver)); };
        String name = opcode + " " + TYPES.get(named).substring(2);
        c.withMethodBody(name, CALLER, ACC_PUBLIC | ACC_STATIC, push.andThen(b -> b.invoke(opcode, type(named), "m", M, isInterface).areturn()));
        // HotSpot reports some failures of a special handle at the call, and Mortise all of them at the constant.
        if (opcode == Opcode.INVOKESPECIAL) return;
        Kind kind = Kind.valueOf(switch (opcode) { case INVOKEVIRTUAL -> REF_invokeVirtual; case INVOKEINTERFACE -> REF_invokeInterface; default -> REF_invokeStatic; }, isInterface);
        c.withMethodBody(name + " handle", CALLER, ACC_PUBLIC | ACC_STATIC, b -> {
            b.ldc(MethodHandleDesc.ofMethod(kind, type(named), "m", M));
            if (!isStatic) b.aload(0);
            b.invokevirtual(CD_MethodHandle, "invoke", isStatic ? M : CALLER).areturn();
        });
    }

    static String outcome(Method method, Object target, Object... arguments) throws Exception {
        try { return (String) method.invoke(target, arguments); }
        catch (InvocationTargetException e) { return e.getCause() instanceof ClassCastException ? "no receiver" : e.getCause().getClass().getSimpleName(); }
    }

    void run() throws Exception {
        System.out.println(shape);
        List<Object> receivers = new ArrayList<>();
        for (String name : TYPES.subList(FIRST_CLASS, TYPES.size())) receivers.add(loadClass(name).getConstructor().newInstance());
        for (String name : TYPES) {
            Method[] methods = loadClass(name).getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::getName));
            for (Method method : methods) {
                method.setAccessible(true);
                for (Object receiver : receivers) {
                    boolean reflective = method.getName().equals("m");
                    if (reflective && !method.getDeclaringClass().isInstance(receiver)) continue;
                    String outcome = reflective ? outcome(method, receiver) : outcome(method, null, receiver);
                    System.out.println("  in " + name + ", " + method.getName() + " on " + receiver.getClass().getName() + ": " + outcome);
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        for (int seed = 0; seed < 30; seed++) new RandomHierarchies(seed).run();
    }
}
