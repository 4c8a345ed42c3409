package dev.mortise.core.meta;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import dev.mortise.heap.klass.KlassTable;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method of a loaded class. */
public final class Method extends KlassMethod {
  /** Replaced when the method is bound, compiled or deoptimised. Any version is safe to call. */
  public Entry entry = new FirstCall();

  private final JavaClass holder;
  private final MemberInfo info;
  private final int index;
  private @Nullable Signature signature;
  private @Nullable Boolean hidden;
  private volatile @Nullable Entry bound;

  public Method(JavaClass holder, MemberInfo info, int index) {
    super(holder, info.name(), info.descriptor(), info.accessFlags());
    this.holder = holder;
    this.info = info;
    this.index = index;
  }

  @Override
  public JavaClass holder() {
    return holder;
  }

  public MemberInfo info() {
    return info;
  }

  /** The position among the holder's methods. */
  public int index() {
    return index;
  }

  /** Names the method in one word that guest objects can carry; see {@link #ofKey}. */
  public long key() {
    return (long) holder.id() << 16 | index;
  }

  public static Method ofKey(KlassTable klasses, long key) {
    return ((JavaClass) klasses.get((int) (key >>> 16))).methods().get((int) key & 0xFFFF);
  }

  public Signature signature() {
    Signature parsed = signature;
    if (parsed == null) {
      parsed = new Signature(descriptor());
      signature = parsed;
    }
    return parsed;
  }

  /** The number of arguments, the receiver included. */
  public int argumentCount() {
    return signature().parameters().size() + (isStatic() ? 0 : 1);
  }

  public Bytecode bytecode() {
    return new Bytecode(info);
  }

  public boolean isNative() {
    return Modifier.isNative(accessFlags());
  }

  public boolean isSynchronized() {
    return Modifier.isSynchronized(accessFlags());
  }

  public boolean isConstructor() {
    return name().equals("<init>");
  }

  /** Whether a call can only ever select this very method. */
  public boolean isStaticallyBound() {
    return isStatic()
        || isPrivate()
        || isFinal()
        || isConstructor()
        || Modifier.isFinal(holder.accessFlags());
  }

  /** JVMS 2.9.3. */
  public boolean isSignaturePolymorphic() {
    return isNative()
        && (accessFlags() & Opcodes.ACC_VARARGS) != 0
        && holder.loader().isBoot()
        && (holder.name().equals("java/lang/invoke/MethodHandle")
            || holder.name().equals("java/lang/invoke/VarHandle"));
  }

  /** Whether it carries an annotation that speaks to the VM; only the JDK's own code may. */
  public boolean hasVmAnnotation(String descriptor) {
    return holder.isPrivileged() && info.attributes().hasAnnotation(descriptor);
  }

  public boolean isCallerSensitive() {
    return hasVmAnnotation("Ljdk/internal/reflect/CallerSensitive;");
  }

  /** Whether stack traces leave it out. */
  public boolean isHidden() {
    Boolean known = hidden;
    if (known == null) {
      known = holder.isHidden() || hasVmAnnotation("Ljdk/internal/vm/annotation/Hidden;");
      hidden = known;
    }
    return known;
  }

  /** The source line at that instruction; -1 if unknown and -2 in a native method. */
  public int line(int bci) {
    return isNative() ? -2 : bytecode().line(Math.max(bci, 0));
  }

  /** The entry that the binder gave, whatever has replaced it since. Binds on first use. */
  public Entry boundEntry() {
    Entry known = bound;
    return known != null ? known : bind();
  }

  public boolean isBound() {
    return bound != null;
  }

  private synchronized Entry bind() {
    Entry known = bound;
    if (known == null) {
      known = holder.loader().binder().bind(this);
      UNSAFE.storeFence();
      entry = known;
      bound = known;
    }
    return known;
  }

  /**
   * Calls exactly this method from VM code. The class must be initialised, and no safepoint may
   * come between reading an oop argument and this call.
   */
  public long call(JavaThread self, long... arguments) {
    long fp = self.top;
    for (int i = 0; i < arguments.length; i++) {
      Frame.set(fp, Frame.FIRST_ARGUMENT + i, arguments[i]);
    }
    try {
      return entry.invoke(self, fp);
    } finally {
      self.top = fp;
    }
  }

  /**
   * The method that a virtual or interface call of this one runs on such a receiver (JVMS 5.4.6).
   */
  public Method selectFor(Klass receiver) {
    if (holder.isInterface()) {
      return selectForInterface(receiver, true);
    }
    Method selected = isStaticallyBound() ? this : (Method) receiver.vtable()[tableIndex()];
    if (selected.isAbstract()) {
      throw SelectionErrors.abstractMethod(this, selected, receiver);
    }
    return selected;
  }

  /**
   * The same for invokevirtual, which may select a method that is not public for an interface's.
   */
  public Method selectVirtualFor(Klass receiver) {
    return holder.isInterface() ? selectForInterface(receiver, false) : selectFor(receiver);
  }

  private Method selectForInterface(Klass receiver, boolean onlyPublic) {
    KlassMethod selected =
        !isPrivate() && receiver instanceof JavaClass type ? type.itableEntry(this) : null;
    return selected != null
        ? (Method) selected
        : SelectionErrors.withoutItable(this, receiver, onlyPublic);
  }

  /** As error messages show it. */
  @Override
  public String toString() {
    return signature().show(holder.externalName() + "." + name());
  }

  private final class FirstCall extends Entry {
    @Override
    public long invoke(JavaThread self, long fp) {
      return boundEntry().invoke(self, fp);
    }
  }
}
