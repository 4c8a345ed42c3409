// Checks bytecode that javac seldom or never emits: every stack shuffle, wide forms, odd loops, and narrowing at returns and stores.
import java.lang.classfile.*;
import java.lang.constant.*;
import static java.lang.constant.ConstantDescs.*;
import java.util.*;
import java.util.function.Consumer;

public class RareBytecode {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    static final ClassDesc SELF = ClassDesc.of("Rare"), HOST = ClassDesc.of("RareBytecode");
    public static long digits;
    public static void take(int v) { digits = digits * 10 + v; }
    public static void take(long v) { digits = digits * 10 + v; }
    public static int same(int v) { return v; }
    public static long same(long v) { return v; }
    static Object run(ClassDesc result, Consumer<CodeBuilder> body) throws Exception {
        byte[] bytes = ClassFile.of().build(SELF, c -> c.withFlags(1).withField("flag", CD_boolean, 8).withMethodBody("run", MethodTypeDesc.of(result), 9, body));
        try { return new Loader().define(bytes).getMethod("run").invoke(null); } catch (java.lang.reflect.InvocationTargetException e) { return e.getCause().getClass().getName(); }
    }
    /** Pushes 1, 2, ... as constants, locals or computed values, shuffles them, and reads them back as digits. */
    static long shuffle(Opcode op, String before, String after, int sources) throws Exception {
        digits = 0;
        run(CD_void, b -> {
            for (int i = 0, source = sources; i < before.length(); i++, source /= 3) {
                TypeKind kind = before.charAt(i) == 'I' ? TypeKind.INT : TypeKind.LONG;
                if (kind == TypeKind.INT) b.loadConstant(i + 1); else b.loadConstant(i + 1L);
                if (source % 3 == 1) b.storeLocal(kind, 2 * i).loadLocal(kind, 2 * i);
                if (source % 3 == 2) b.invokestatic(HOST, "same", MethodTypeDesc.of(kind.upperBound(), kind.upperBound()));
            }
            b.with(java.lang.classfile.instruction.StackInstruction.of(op));
            if (sources % 2 == 0) for (int local = 0; local < 8; local++) b.bipush(9).istore(local);
            for (int i = after.length() - 1; i >= 0; i--) b.invokestatic(HOST, "take", MethodTypeDesc.of(CD_void, after.charAt(i) == 'I' ? CD_int : CD_long));
            b.return_();
        });
        return digits;
    }
    public static void main(String[] args) throws Exception {
        String[] forms = {"SWAP II II", "POP2 III I", "POP2 IJ I", "DUP_X1 II III", "DUP_X2 III IIII", "DUP_X2 JI IJI", "DUP2 II IIII", "DUP2 J JJ",
            "DUP2_X1 III IIIII", "DUP2_X1 IJ JIJ", "DUP2_X2 IIII IIIIII", "DUP2_X2 IIJ JIIJ", "DUP2_X2 JII IIJII", "DUP2_X2 JJ JJJ"};
        for (String form : forms) {
            String[] parts = form.split(" ");
            Set<Long> results = new TreeSet<>();
            for (int sources = 0; sources < Math.pow(3, parts[1].length()); sources++) results.add(shuffle(Opcode.valueOf(parts[0]), parts[1], parts[2], sources));
            System.out.println(form + " " + results);
        }
        System.out.println("wide " + run(CD_long, b -> b.loadConstant(5L).lstore(60_000).iconst_1().istore(300).iload(300).iinc(300, -30_000).iload(300).iadd().i2l().lload(60_000).ladd().lreturn()));
        for (ClassDesc narrow : List.of(CD_boolean, CD_byte, CD_char, CD_short)) System.out.println("return " + Objects.hashCode(run(narrow, b -> b.loadConstant(0x18082).ireturn())));
        System.out.println("field " + run(CD_int, b -> b.iconst_2().putstatic(SELF, "flag", CD_boolean).getstatic(SELF, "flag", CD_boolean).ireturn()));
        System.out.println("element " + run(CD_int, b -> b.iconst_1().newarray(TypeKind.BOOLEAN).dup().iconst_0().iconst_3().bastore().iconst_0().baload().ireturn()));
        System.out.println("test at the bottom, sum on the stack " + run(CD_int, b -> {
            Label body = b.newLabel(), test = b.newLabel();
            b.iconst_0().istore(0).iconst_0().goto_(test).labelBinding(body).iload(0).iadd().iinc(0, 1).labelBinding(test).iload(0).loadConstant(100_000).if_icmplt(body).ireturn();
        }));
        System.out.println("switch that loops " + run(CD_int, b -> {
            Label again = b.newLabel(), done = b.newLabel();
            b.iconst_0().istore(0).labelBinding(again).iinc(0, 1).iload(0).lookupswitch(again, List.of(java.lang.classfile.instruction.SwitchCase.of(70_000, done))).labelBinding(done).iload(0).ireturn();
        }));
        System.out.println("handler before its range, also jumped to " + run(CD_int, b -> {
            Label handler = b.newLabel(), start = b.newLabel(), end = b.newLabel(), done = b.newLabel();
            b.iconst_0().istore(0).aconst_null().checkcast(CD_Throwable).labelBinding(handler).pop().iinc(0, 1).iload(0).iconst_5().if_icmpeq(done)
                .labelBinding(start).aconst_null().athrow().labelBinding(end).labelBinding(done).iload(0).ireturn().exceptionCatchAll(start, end, handler);
        }));
        System.out.println("one monitorenter, many holds " + run(CD_int, b -> {
            Label lock = b.newLabel(), unlock = b.newLabel();
            b.iconst_0().istore(0).labelBinding(lock).ldc("lock").monitorenter().iinc(0, 1).iload(0).bipush(100).if_icmplt(lock)
                .labelBinding(unlock).ldc("lock").monitorexit().iinc(0, -1).iload(0).ifgt(unlock).iconst_1().ireturn();
        }) + " " + Thread.holdsLock("lock"));
        System.out.println("return while locked " + run(CD_int, b -> b.ldc("lock").monitorenter().iconst_1().ireturn()) + " " + Thread.holdsLock("lock"));
        System.out.println("null is no instance of a missing class " + run(CD_int, b -> b.aconst_null().checkcast(ClassDesc.of("Missing")).instanceOf(ClassDesc.of("Missing")).ireturn()));
        System.out.println("dynamic constant " + run(CD_long, b -> b.ldc(DynamicConstantDesc.ofNamed(BSM_GET_STATIC_FINAL, "MIN_VALUE", CD_long, CD_Long)).lreturn()));
    }
}
