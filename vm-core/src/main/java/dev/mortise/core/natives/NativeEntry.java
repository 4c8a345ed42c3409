package dev.mortise.core.natives;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.FrameShape;
import dev.mortise.core.thread.HeldLock;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.OopVisitor;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entry of a native method, and the shape of its frame. The frame holds no references: a native
 * that needs one across a safepoint takes it as a handle.
 */
public abstract class NativeEntry extends Entry implements FrameShape {
  /** The object whose method is called; null for a static one. */
  protected final @Nullable Object target;

  private final Vm vm;
  private final Method method;
  private final HostMethod host;

  private final int frameBytes;
  private final long site;

  @SuppressWarnings("this-escape") // The table only stores the reference.
  protected NativeEntry(Vm vm, Method method, HostMethod host) {
    this.vm = vm;
    this.method = method;
    this.host = host;
    target = host.isStatic() ? null : vm.part(host.method().getDeclaringClass());
    frameBytes = Frame.bytes(Frame.FIRST_ARGUMENT + method.argumentCount());
    site = Frame.site(vm.shapes().add(this), 0);
  }

  public HostMethod host() {
    return host;
  }

  /** Converts the frame's arguments, calls the host method and converts its result. */
  protected abstract long call(JavaThread self, long fp);

  @Override
  public final long invoke(JavaThread self, long fp) {
    if (!host.leaf()) {
      return invokeAnchored(self, fp);
    }
    try {
      return call(self, fp);
    } catch (GuestThrow thrown) {
      throw thrownHere(self, fp, thrown);
    } catch (InternalError busError) {
      // The host reports one at its next poll, which can be anywhere. Only these natives are sure
      // to leave nothing half done.
      if (!method.holder().name().equals("jdk/internal/misc/Unsafe")) {
        throw busError;
      }
      throw thrownHere(self, fp, GuestThrow.internal(String.valueOf(busError.getMessage())));
    }
  }

  private long invokeAnchored(JavaThread self, long fp) {
    self.anchor(fp + frameBytes, site);
    int handles = self.handleMark();
    try {
      return method.isSynchronized() ? callLocked(self, fp) : call(self, fp);
    } catch (GuestThrow thrown) {
      throw thrownHere(self, fp, thrown);
    } finally {
      self.releaseHandles(handles);
    }
  }

  /** Makes the exception while this frame is on the stack, so that its trace starts here. */
  public final GuestThrow thrownHere(JavaThread self, long fp, GuestThrow thrown) {
    self.anchor(fp + frameBytes, site);
    vm.throwables().makePending(self, thrown);
    return GuestThrow.pending();
  }

  private long callLocked(JavaThread self, long fp) {
    List<BasicType> types = new ArrayList<>(method.signature().parameters());
    if (!method.isStatic()) {
      types.addFirst(BasicType.OBJECT);
    }
    Map<Integer, Handle> references = new HashMap<>();
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i) == BasicType.OBJECT) {
        references.put(Frame.FIRST_ARGUMENT + i, self.handle(Frame.argument(fp, i)));
      }
    }
    try (HeldLock _ =
        new HeldLock(
            self,
            self.handle(method.isStatic() ? method.holder().mirror() : Frame.argument(fp, 0)))) {
      references.forEach((register, handle) -> Frame.set(fp, register, handle.oop()));
      return call(self, fp);
    }
  }

  protected final @Nullable String toString(@Oop long string) {
    return vm.strings().toHostOrNull(string);
  }

  protected final byte @Nullable [] toBytes(@Oop long array) {
    return array == Oops.NULL ? null : vm.objects().bytes(array);
  }

  protected final Klass toKlass(@Oop long mirror) {
    return vm.objects().mirrored(mirror);
  }

  protected final @Oop long toGuest(@Nullable String text, JavaThread self) {
    return vm.strings().create(self, text);
  }

  protected final @Oop long toGuest(byte @Nullable [] bytes, JavaThread self) {
    return vm.objects().newBytes(self, bytes);
  }

  protected final @Oop long toGuest(@Nullable Klass klass, JavaThread self) {
    return klass == null ? Oops.NULL : klass.mirror();
  }

  @Override
  public final int frameBytes(int position) {
    return frameBytes;
  }

  @Override
  public final void visitOops(long fp, int position, OopVisitor visitor) {}

  @Override
  public final boolean visitActivations(long fp, int position, ActivationVisitor visitor) {
    return visitor.visit(method, -1, fp);
  }
}
