package dev.mortise.core.code;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.SelectionErrors;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A call site, with the receivers that it has seen: the interpreter's cache and the compiler's
 * profile.
 */
@SuppressWarnings("NullAway.Init")
public final class CallLink implements Link {
  /** A receiver class and the method selected for it. */
  public record Receiver(int klassId, Klass klass, Method target) {}

  public final int poolIndex;

  /** The JVM's opcode, such as {@code INVOKEVIRTUAL}. */
  public final int opcode;

  /** The receiver's too, but not the appendix's. */
  public final List<Kind> argumentKinds;

  /** The method to call, or to select by if the call is INVOKE_VIRTUAL. */
  public Method method;

  /** The interface that the receiver must implement, unless selecting a method checks that. */
  public @Nullable JavaClass requiredInterface;

  public @Nullable Handle appendix;
  public @Nullable Receiver first;
  public @Nullable Receiver second;

  /** Whether there have been more than those two. */
  public boolean megamorphic;

  CallLink(int poolIndex, int opcode, List<Kind> argumentKinds) {
    this.poolIndex = poolIndex;
    this.opcode = opcode;
    this.argumentKinds = argumentKinds;
  }

  /** The method for a receiver class that the site has seen, or null. */
  public @Nullable Method rememberedTarget(int klassId) {
    Receiver seen = first;
    if (seen == null || seen.klassId != klassId) {
      seen = second;
    }
    return seen != null && seen.klassId == klassId ? seen.target : null;
  }

  /** The method that an INVOKE_VIRTUAL runs for this receiver class. */
  public Method select(Klass receiver) {
    JavaClass required = requiredInterface;
    if (required != null && !receiver.isSubtypeOf(required)) {
      throw SelectionErrors.notImplemented(receiver, required);
    }
    return switch (opcode) {
      case Opcodes.INVOKESPECIAL -> method;
      case Opcodes.INVOKEVIRTUAL -> method.selectVirtualFor(receiver);
      default -> method.selectFor(receiver);
    };
  }
}
