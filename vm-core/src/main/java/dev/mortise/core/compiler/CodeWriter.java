package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes a graph as the {@code invoke} method of a host class. */
final class CodeWriter {
  private static final int THIS = 0;
  private static final int SELF = 1;
  private static final int FP = 2;
  private static final String THROWN = Type.getInternalName(GuestThrow.class);
  private static final String RAW_MEMORY = Type.getInternalName(Unsafe.class);

  final MethodVisitor code;
  final ObjectModel model;
  final CompiledCode shape;
  final Spills spills;
  final ExitStubs exits = new ExitStubs(this);

  /** Whether short code matters more than quick code. */
  final boolean compact;

  private final HostClass host;
  private final Graph graph;
  private final Homes homes;
  private final Constants constants;
  private int nextBlock;

  CodeWriter(
      HostClass host,
      Graph graph,
      CompiledCode shape,
      ObjectModel model,
      Constants constants,
      boolean compact) {
    this.host = host;
    this.compact = compact;
    this.graph = graph;
    this.shape = shape;
    this.model = model;
    this.constants = constants;
    code = host.beginInvoke();
    Lifetimes lifetimes = new Lifetimes(graph, !compact);
    homes = new Homes(lifetimes, graph.lockSlots);
    spills = new Spills(this, lifetimes, homes, compact);
    shape.nodes = lifetimes.nodes.size();
    shape.parkedBytes = homes.parkedBytes;
    shape.extent = Math.max(Math.max(graph.frameBytes, homes.slotBytes()), shape.leastFrameBytes());
  }

  /** Returns the size of the bytecode. */
  int write() {
    prologue();
    for (Block block : graph.blocks) {
      nextBlock = block.index + 1;
      place(block.label);
      spills.enter(block);
      for (Node node : block.nodes) {
        for (Node input : node.inputs) {
          spills.refresh(input);
        }
        node.emit(this);
      }
      spills.leave(block);
    }
    exits.emitAll(constants);
    Label end = new Label();
    code.visitLabel(end);
    code.visitMaxs(0, 0);
    return end.getOffset();
  }

  private void prologue() {
    List<Object> types = new ArrayList<>();
    types.add(host.name);
    types.add(Type.getInternalName(JavaThread.class));
    types.add(Opcodes.LONG);
    int local = Homes.FIRST_LOCAL;
    for (Kind kind : homes.locals) {
      code.visitInsn(
          pick(kind, Opcodes.ICONST_0, Opcodes.LCONST_0, Opcodes.FCONST_0, Opcodes.DCONST_0));
      code.visitVarInsn(typed(Opcodes.ISTORE, kind), local);
      types.add(pick(kind, Opcodes.INTEGER, Opcodes.LONG, Opcodes.FLOAT, Opcodes.DOUBLE));
      local += kind.bytecodeSlots();
    }
    // An armed poll lowers the word, so one comparison checks for that and for overflow.
    Label ready = new Label();
    pushFrameAddress(0);
    pushSelf();
    invoke(HostCalls.POLL_WORD);
    // Not added to the frame's address, or the host would keep that sum for the exits.
    pushLong(shape.extent);
    code.visitInsn(Opcodes.LSUB);
    code.visitInsn(Opcodes.LCMP);
    code.visitJumpInsn(Opcodes.IFLE, ready);
    code.visitVarInsn(Opcodes.ALOAD, THIS);
    pushSelf();
    pushFrameAddress(0);
    invoke(HostCalls.ENTER_SLOWLY);
    code.visitJumpInsn(Opcodes.IFNE, ready);
    code.visitInsn(Opcodes.LCONST_0);
    code.visitInsn(Opcodes.LRETURN);
    code.visitLabel(ready);
    code.visitFrame(Opcodes.F_FULL, types.size(), types.toArray(), 0, new Object[0]);
  }

  private static <T> T pick(Kind kind, T forInt, T forLong, T forFloat, T forDouble) {
    return switch (kind) {
      case INT -> forInt;
      case LONG, REFERENCE -> forLong;
      case FLOAT -> forFloat;
      case DOUBLE -> forDouble;
    };
  }

  private static int typed(int intOpcode, Kind kind) {
    return intOpcode + pick(kind, 0, 1, 2, 3);
  }

  void place(Label label) {
    code.visitLabel(label);
    code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
  }

  void placeHandler(Label label) {
    code.visitLabel(label);
    code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {THROWN});
  }

  boolean isNext(Block block) {
    return block.index == nextBlock;
  }

  void goTo(Block block) {
    if (!isNext(block)) {
      code.visitJumpInsn(Opcodes.GOTO, block.label);
    }
  }

  void invoke(HostMember member) {
    member.emit(code);
  }

  void invoke(HostMember member, @Nullable Label handler) {
    if (handler == null) {
      invoke(member);
      return;
    }
    Label start = new Label();
    Label end = new Label();
    code.visitTryCatchBlock(start, end, handler, THROWN);
    code.visitLabel(start);
    invoke(member);
    code.visitLabel(end);
  }

  void push(Node value) {
    if (value.block == null) {
      value.emit(this);
    } else if (spills.isStale(value)) {
      readFrame(spills.offsetOf(value));
      fromBits(value.valueKind());
    } else {
      pushLocal(value);
    }
  }

  void pushAll(Node[] values, int from) {
    for (int i = from; i < values.length; i++) {
      push(values[i]);
    }
  }

  private void pushLocal(Node value) {
    code.visitVarInsn(typed(Opcodes.ILOAD, value.valueKind()), homes.local(value));
  }

  /** Pushes a value as a register would hold it. */
  void pushBits(Node value) {
    push(value);
    toBits(value.valueKind());
  }

  void pushLocalBits(Node value) {
    pushLocal(value);
    toBits(value.valueKind());
  }

  private void toBits(Kind kind) {
    if (kind == Kind.FLOAT || kind == Kind.DOUBLE) {
      invoke(kind == Kind.FLOAT ? HostCalls.FLOAT_TO_BITS : HostCalls.DOUBLE_TO_BITS);
    }
    if (kind == Kind.FLOAT || kind == Kind.INT) {
      code.visitInsn(Opcodes.I2L);
    }
  }

  void fromBits(Kind kind) {
    if (kind == Kind.FLOAT || kind == Kind.INT) {
      code.visitInsn(Opcodes.L2I);
    }
    if (kind == Kind.FLOAT || kind == Kind.DOUBLE) {
      invoke(kind == Kind.FLOAT ? HostCalls.BITS_TO_FLOAT : HostCalls.BITS_TO_DOUBLE);
    }
  }

  /** Takes the node's value from the operand stack. */
  void define(Node value) {
    storeLocal(value);
    spills.defined(value);
  }

  void storeLocal(Node value) {
    code.visitVarInsn(typed(Opcodes.ISTORE, value.valueKind()), homes.local(value));
  }

  void pushInt(int value) {
    if (value >= -1 && value <= 5) {
      code.visitInsn(Opcodes.ICONST_0 + value);
    } else if (value == (short) value) {
      code.visitIntInsn(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  void pushLong(long value) {
    if (value == 0 || value == 1) {
      code.visitInsn(Opcodes.LCONST_0 + (int) value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  void pushObject(Object value, Class<?> type) {
    host.load(code, value instanceof Handle handle ? constants.lasting(handle) : value, type);
  }

  void pushSelf() {
    code.visitVarInsn(Opcodes.ALOAD, SELF);
  }

  void pushFrameAddress(int offset) {
    code.visitVarInsn(Opcodes.LLOAD, FP);
    if (offset != 0) {
      pushLong(offset);
      code.visitInsn(Opcodes.LADD);
    }
  }

  void setFrameAddress() {
    code.visitVarInsn(Opcodes.LSTORE, FP);
  }

  /** Pushes what the methods of {@link CompiledEntry} take: entry, thread, frame and a number. */
  void pushSite(int number) {
    host.loadEntry(code);
    pushSelf();
    pushFrameAddress(0);
    pushInt(number);
  }

  int siteOf(Node safepoint) {
    return shape.addSite(requireNonNull(safepoint.safepoint), spills.slotsAcross(safepoint));
  }

  void pushKlassId(Node object) {
    beginRawAccess();
    push(object);
    pushLong(model.layout().klassOffset());
    code.visitInsn(Opcodes.LADD);
    endRawAccess(false, BasicType.INT, false);
    if (model.layout().klassShift() != 0) {
      pushInt(model.layout().klassShift());
      code.visitInsn(Opcodes.IUSHR);
    }
  }

  void readFrame(int offset) {
    beginRawAccess();
    pushFrameAddress(offset);
    endRawAccess(false, BasicType.LONG, false);
  }

  void writeFrame(int offset, Node value) {
    beginRawAccess();
    pushFrameAddress(offset);
    pushBits(value);
    endRawAccess(true, BasicType.LONG, false);
  }

  /** Writes consecutive slots in few bytes of code. */
  void writeRow(int offset, List<Node> values, Consumer<Node> pushBits) {
    pushFrameAddress(offset);
    int atOnce = HostCalls.PASS.size();
    for (int i = 0; i < values.size(); i++) {
      pushBits.accept(values.get(i));
      if (i % atOnce == atOnce - 1 || i == values.size() - 1) {
        invoke(HostCalls.PASS.get(i % atOnce));
      }
    }
    code.visitInsn(Opcodes.POP2);
  }

  /** The address follows, and for a store the value. */
  void beginRawAccess() {
    invoke(HostCalls.UNSAFE_INSTANCE);
    code.visitInsn(Opcodes.ACONST_NULL);
  }

  void endRawAccess(boolean isStore, BasicType type, boolean isVolatile) {
    String typeName =
        Character.toUpperCase(type.javaName().charAt(0)) + type.javaName().substring(1);
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        RAW_MEMORY,
        (isStore ? "put" : "get") + typeName + (isVolatile ? "Volatile" : ""),
        "(Ljava/lang/Object;J" + (isStore ? type.descriptor() + ")V" : ")" + type.descriptor()),
        false);
  }
}
