package dev.mortise.core.code;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.meta.Method;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.FrameShape;
import dev.mortise.core.thread.FrameShapes;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.OopVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * A translated method, and the shape of its frames in the interpreter.
 *
 * <p>A site's position says that the frame stands either <em>before</em> an instruction, whose
 * operands are live, or <em>across</em> it, while its callee runs or its exception is dispatched.
 */
public final class RegisterCode implements FrameShape {
  public final Method method;

  /** Read with {@link #word}, since other threads quicken it. */
  public final long[] words;

  /** By position; an instruction without a link has none. */
  public final Link[] links;

  public final List<Handler> handlers;
  public final int frameBytes;

  /** The site before instruction 0; any other is this plus a position. */
  public final long firstSite;

  public final Cells cells;

  /** All the call budget that was ever given, of which the rest has been used. */
  public long grantedCalls;

  public final Failures failures = new Failures();
  private final char[] bcis;
  private final @Nullable Kind[] kinds;
  private volatile @Nullable Liveness liveness;

  RegisterCode(
      Method method,
      CodeBuffer code,
      List<Handler> handlers,
      int slots,
      FrameShapes shapes,
      CodeSpace space,
      boolean counts) {
    this.method = method;
    this.handlers = handlers;
    words = Arrays.copyOf(code.words, code.size());
    links = Arrays.copyOf(code.links, code.size());
    bcis = Arrays.copyOf(code.bcis, code.size());
    kinds = Arrays.copyOf(code.kinds, code.size());
    frameBytes = Frame.bytes(slots);
    firstSite = Frame.site(shapes.add(this), 0);
    cells = new Cells(this, space, counts);
  }

  public long word(int pc) {
    return UNSAFE.getLongAcquire(words, offsetOf(pc));
  }

  /** Publishes a resolved instruction, and with it what was written to its link. */
  public void quicken(int pc, long word) {
    UNSAFE.putLongRelease(words, offsetOf(pc), word);
    cells.quickened(pc);
  }

  /** Goes back to the words that the translator wrote. No thread may be in the method. */
  public void unquicken(long[] unresolved) {
    System.arraycopy(unresolved, 0, words, 0, words.length);
    cells.lowerAll();
  }

  private long offsetOf(int pc) {
    return Unsafe.ARRAY_LONG_BASE_OFFSET + (long) Objects.checkIndex(pc, words.length) * Long.BYTES;
  }

  /** The kind of value that an operation of several types works on; null for a void call. */
  public @Nullable Kind kind(int pc) {
    return kinds[pc];
  }

  public int bci(int pc) {
    return bcis[pc];
  }

  /** The register of one entry in an instruction's argument list. */
  public int argument(int pc, int index) {
    long group = words[pc + 1 + index / Word.ARGUMENTS_PER_WORD];
    return (int) (group >>> (index % Word.ARGUMENTS_PER_WORD * Word.REGISTER_BITS))
        & Word.MAX_REGISTER;
  }

  /** The handlers that may catch what this instruction throws, in order. */
  public List<Handler> handlersAt(int pc) {
    long word = words[pc];
    boolean leavingMethod =
        Word.op(word) == Op.CHECK_UNLOCKED
            || (Word.op(word) == Op.MONITOR_EXIT && Word.immediate(word) != 0);
    if (handlers.isEmpty() || leavingMethod) {
      return List.of();
    }
    List<Handler> covering = new ArrayList<>(2);
    for (Handler handler : handlers) {
      if (pc >= handler.start() && pc < handler.end()) {
        covering.add(handler);
      }
    }
    return covering;
  }

  /** Worked out when the collector or the compiler first asks. */
  public Liveness liveness() {
    Liveness known = liveness;
    if (known == null) {
      known = new Liveness(this);
      liveness = known;
    }
    return known;
  }

  public static int pcOf(long site) {
    return Frame.position(site) >>> 1;
  }

  public long siteBefore(int pc) {
    return firstSite + 2L * pc;
  }

  public long siteAcross(int pc) {
    return firstSite + 2L * pc + 1;
  }

  /**
   * Makes the stack walkable for a slow path of the instruction, which must reread its operands.
   */
  public void anchorBefore(JavaThread self, long fp, int pc) {
    self.anchor(fp + frameBytes, siteBefore(pc));
  }

  @Override
  public int frameBytes(int position) {
    return frameBytes;
  }

  BitSet liveAt(int position) {
    return position % 2 == 0 ? liveness().before(position / 2) : liveness().across(position / 2);
  }

  @Override
  public void visitOops(long fp, int position, OopVisitor visitor) {
    BitSet live = liveAt(position);
    for (int bit = live.nextSetBit(0); bit >= 0; bit = live.nextSetBit(bit + 1)) {
      if (Liveness.kindOf(bit) == Kind.REFERENCE) {
        Frame.visitOop(fp, Liveness.registerOf(bit), visitor);
      }
    }
  }

  @Override
  public boolean visitActivations(long fp, int position, ActivationVisitor visitor) {
    return visitor.visit(method, bci(position / 2), fp);
  }
}
