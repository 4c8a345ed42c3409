package dev.mortise.core.link;

import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.InjectedFields;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The primitives under {@code java.lang.invoke}: {@code invokeBasic} and the {@code linkTo} family.
 * Each picks a method from its arguments and continues into it on the same frame.
 */
public final class HandleLinkers {
  /** The entry of one primitive at one descriptor. The compiler may see through it. */
  public abstract static class Linker extends Entry {
    /** The position of the argument that names the target: a method handle, or a member name. */
    public abstract int selector();

    /** The method that this selector names, before any dispatch on the receiver. */
    public abstract Method target(@Oop long selector);

    /** Whether the target is then selected by the first argument's class. */
    public abstract boolean dispatches();

    /** The method into which a call with the arguments in this frame continues. */
    public abstract Method select(long fp);

    @Override
    public final long invoke(JavaThread self, long fp) {
      return select(fp).entry.invoke(self, fp);
    }
  }

  /** Finds the key of the method that a handle runs. A record, so that compiled code folds it. */
  public record Keys(ObjectModel model, int form, int formEntry, int target) {
    public long ofHandle(@Oop long handle) {
      return ofMemberName(model.getRef(model.getRef(handle, form), formEntry));
    }

    public long ofMemberName(@Oop long memberName) {
      return model.getLong(GuestObjects.nonNull(memberName), target);
    }
  }

  private final GuestObjects objects;
  private final Map<String, Method> byNameAndType = new HashMap<>();
  private final List<Method> specialized = new CopyOnWriteArrayList<>();
  private Keys keys;

  public HandleLinkers(GuestObjects objects) {
    this.objects = objects;
    keys = new Keys(objects.model(), 0, 0, 0);
  }

  public Keys keys() {
    return keys;
  }

  /** Called during the boot, before any method handle exists. */
  public void prepare(JavaThread self, ClassLoaders loaders) {
    keys =
        new Keys(
            objects.model(),
            loaders.bootClass(self, "java/lang/invoke/MethodHandle").field("form").offset(),
            loaders.bootClass(self, "java/lang/invoke/LambdaForm").field("vmentry").offset(),
            loaders
                .bootClass(self, "java/lang/invoke/MemberName")
                .field(InjectedFields.TARGET)
                .offset());
  }

  /** Whether a signature polymorphic method is a primitive, rather than linked by the JDK. */
  public static boolean isPrimitive(Method declared) {
    return declared.name().equals("invokeBasic") || declared.name().startsWith("linkTo");
  }

  /**
   * The primitive as a method of a call site's descriptor. Only the number of arguments matters.
   */
  public synchronized Method specialize(Method declared, String descriptor) {
    String erased = erase(new Signature(descriptor));
    Method method = byNameAndType.get(declared.name() + erased);
    if (method == null) {
      MemberInfo info =
          new MemberInfo(
              declared.accessFlags(), declared.name(), erased, declared.info().attributes());
      method = new Method(declared.holder(), info, declared.index());
      byNameAndType.put(declared.name() + erased, method);
      specialized.add(method);
    }
    return method;
  }

  private static String erase(Signature signature) {
    StringBuilder erased = new StringBuilder("(");
    for (BasicType parameter : signature.parameters()) {
      erased.append(erase(parameter));
    }
    return erased.append(')').append(erase(signature.result())).toString();
  }

  private static String erase(BasicType type) {
    return type == BasicType.OBJECT ? "Ljava/lang/Object;" : String.valueOf(type.descriptor());
  }

  /** The entry of a specialised primitive, or null for any other method. */
  public @Nullable Linker entryOf(Method method) {
    if (!method.isSignaturePolymorphic()) {
      return null;
    }
    return switch (method.name()) {
      case "invokeBasic" -> new InvokeBasic();
      case "linkToStatic", "linkToSpecial" -> new LinkTo(method, false);
      case "linkToVirtual", "linkToInterface" -> new LinkTo(method, true);
      default -> null;
    };
  }

  /**
   * Makes a MemberName name this method. A specialised primitive has no key, but a negative number.
   */
  public void setTarget(@Oop long memberName, Method method) {
    int number = method.isSignaturePolymorphic() ? specialized.indexOf(method) : -1;
    objects.model().putLong(memberName, keys.target(), number < 0 ? method.key() : ~number);
  }

  public Method targetOf(@Oop long memberName) {
    return withKey(keys.ofMemberName(memberName));
  }

  public Method withKey(long key) {
    return key < 0 ? specialized.get((int) ~key) : Method.ofKey(objects.klasses(), key);
  }

  private final class InvokeBasic extends Linker {
    @Override
    public int selector() {
      return 0;
    }

    @Override
    public Method target(@Oop long handle) {
      return withKey(keys.ofHandle(GuestObjects.nonNull(handle)));
    }

    @Override
    public boolean dispatches() {
      return false;
    }

    @Override
    public Method select(long fp) {
      return target(Frame.argument(fp, 0));
    }
  }

  private final class LinkTo extends Linker {
    private final int last;
    private final boolean dispatches;
    private final boolean hasReceiver;
    private final boolean isVirtual;

    LinkTo(Method method, boolean dispatches) {
      this.dispatches = dispatches;
      last = method.argumentCount() - 1;
      hasReceiver = !method.name().equals("linkToStatic");
      isVirtual = method.name().equals("linkToVirtual");
    }

    @Override
    public int selector() {
      return last;
    }

    @Override
    public Method target(@Oop long memberName) {
      return targetOf(memberName);
    }

    @Override
    public boolean dispatches() {
      return dispatches;
    }

    @Override
    public Method select(long fp) {
      Method target = targetOf(Frame.argument(fp, last));
      if (hasReceiver) {
        long receiver = GuestObjects.nonNull(Frame.argument(fp, 0));
        if (dispatches) {
          Klass klass = objects.klasses().of(receiver);
          return isVirtual ? target.selectVirtualFor(klass) : target.selectFor(klass);
        }
      }
      return target;
    }
  }
}
