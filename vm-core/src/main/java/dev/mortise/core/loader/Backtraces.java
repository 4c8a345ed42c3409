package dev.mortise.core.loader;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.thread.FrameShape;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * A throwable's record of the stack: an {@code Object[]} whose first element is a {@code long[]}
 * with one (method key, bci) word an activation. The other elements are mirrors, which keep the
 * classes in it from being unloaded.
 */
public final class Backtraces {
  public static final int MAX_DEPTH = 1024;

  /** Set in the first word if a hidden method, which the record leaves out, was above it. */
  private static final long UNDER_HIDDEN = Long.MIN_VALUE;

  private final GuestObjects objects;
  private final ObjectModel model;
  private final int backtraceOffset;
  private final int depthOffset;

  Backtraces(GuestObjects objects) {
    this.objects = objects;
    model = objects.model();
    backtraceOffset = objects.core().throwable.field("backtrace").offset();
    depthOffset = objects.core().throwable.field("depth").offset();
  }

  /** {@code Throwable.fillInStackTrace}. */
  public void fillIn(JavaThread self, Handle throwable) {
    Recorder recorder = new Recorder(objects.klasses().of(throwable.oop()));
    self.visitActivations(recorder);
    Handle words = self.handle(objects.newArray(self, BasicType.LONG, recorder.depth));
    UNSAFE.copyMemory(
        recorder.words,
        Unsafe.ARRAY_LONG_BASE_OFFSET,
        null,
        model.elementAddress(words.oop(), BasicType.LONG, 0),
        (long) Long.BYTES * recorder.depth);
    long backtrace = objects.newArray(self, BasicType.OBJECT, 1 + recorder.unloadable.size());
    model.putElement(backtrace, 0, words.oop());
    for (int i = 0; i < recorder.unloadable.size(); i++) {
      model.putElement(backtrace, 1 + i, recorder.unloadable.get(i).mirror());
    }
    model.putRef(throwable.oop(), backtraceOffset, backtrace);
    model.putInt(throwable.oop(), depthOffset, recorder.depth);
  }

  public List<Activation> read(@Oop long backtrace) {
    long words = model.getElement(backtrace, 0);
    List<Activation> activations = new ArrayList<>();
    for (int i = 0; i < model.arrayLength(words); i++) {
      long word = UNSAFE.getLong(model.elementAddress(words, BasicType.LONG, i));
      Method method = Method.ofKey(objects.klasses(), (word & ~UNDER_HIDDEN) >>> Character.SIZE);
      activations.add(new Activation(method, method.isNative() ? -1 : (char) word));
    }
    return activations;
  }

  /** The activation that made the throwable; null if it is hidden, native or unknown. */
  public @Nullable Activation thrower(@Oop long backtrace) {
    List<Activation> activations = read(backtrace);
    long firstWord = model.elementAddress(model.getElement(backtrace, 0), BasicType.LONG, 0);
    return activations.isEmpty()
            || (UNSAFE.getLong(firstWord) & UNDER_HIDDEN) != 0
            || activations.getFirst().method().isNative()
        ? null
        : activations.getFirst();
  }

  private static final class Recorder implements FrameShape.ActivationVisitor {
    private final Klass throwable;
    private final List<Klass> unloadable = new ArrayList<>();
    private long[] words = new long[16];
    private int depth;
    private boolean pastConstruction;

    Recorder(Klass throwable) {
      this.throwable = throwable;
    }

    @Override
    public boolean visit(KlassMethod running, int bci, long fp) {
      Method method = (Method) running;
      pastConstruction = pastConstruction || !constructsThrowable(method);
      if (!pastConstruction || method.isHidden()) {
        words[0] |= pastConstruction && depth == 0 ? UNDER_HIDDEN : 0;
        return true;
      }
      if (depth == words.length) {
        words = Arrays.copyOf(words, 2 * depth);
      }
      words[depth++] |= method.key() << Character.SIZE | (char) bci;
      if (!method.holder().loaderData().isPermanent() && !unloadable.contains(method.holder())) {
        unloadable.add(method.holder());
      }
      return depth < MAX_DEPTH;
    }

    private boolean constructsThrowable(Method method) {
      return (method.isConstructor() || method.name().equals("fillInStackTrace"))
          && throwable.isSubtypeOf(method.holder());
    }
  }
}
