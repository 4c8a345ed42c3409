package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.code.FieldLink;
import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.oop.BasicType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Translates the instructions of one activation that do not jump. */
final class Instructions {
  /** The element types of the array instructions from {@link Op#LOAD_BYTE}; V is by kind. */
  private static final String ELEMENT_TYPES = "BCSVVLBCVVL";

  private final Compilation compilation;
  private final GraphBuilder builder;
  private final ObjectOperations objects;
  private final Parser frame;
  private final RegisterCode code;

  Instructions(Compilation compilation, Parser frame) {
    this.compilation = compilation;
    this.frame = frame;
    builder = compilation.builder;
    objects = compilation.objects;
    code = frame.code;
  }

  void translate(long word) {
    Node result = evaluate(word);
    if (result != null && builder.isReachable() && Operands.written(code, frame.pc()) != null) {
      frame.set(Word.a(word), result);
    }
  }

  private @Nullable Node evaluate(long word) {
    int op = Word.op(word);
    Link link = code.links[frame.pc()];
    if (op >= Op.IADD && op <= Op.I2S) {
      return arithmetic(word);
    } else if (op >= Op.LOAD_BYTE && op <= Op.LOAD_REF) {
      return objects.loadElement(b(word), frame.get(Word.c(word)), elementType(op));
    } else if (op >= Op.STORE_BYTE && op <= Op.STORE_REF) {
      objects.storeElement(b(word), frame.get(Word.c(word)), elementType(op), a(word));
      return null;
    } else if (op >= Op.GET_BYTE && op <= Op.GET_VOLATILE) {
      return objects.loadField(b(word), ((FieldLink) link).field);
    } else if (op >= Op.PUT_BOOLEAN && op <= Op.PUT_VOLATILE) {
      Field field = ((FieldLink) link).field;
      frame.wroteFinalField |= field.isFinal();
      objects.storeField(
          b(word), field, field.type() == BasicType.BOOLEAN ? lowestBit(a(word)) : a(word));
      return null;
    } else if (op >= Op.INVOKE_STATIC) {
      return new Invocation(compilation, frame, (CallLink) link).build(op, operands());
    }
    return switch (op) {
      case Op.MOVE -> b(word);
      case Op.CONST -> new Constant(kind(), Word.constant(word));
      case Op.CONST_WIDE -> new Constant(kind(), code.words[frame.pc() + 1]);
      case Op.LOAD_BITS -> new Constant(kind(), ((ConstantLink) link).bits);
      case Op.LOAD_HANDLE -> compilation.constants.of(((ConstantLink) link).handle);
      case Op.ARRAY_LENGTH -> objects.length(b(word));
      case Op.NEW_QUICK -> objects.newInstance((JavaClass) ((TypeLink) link).klass);
      case Op.NEW_ARRAY_QUICK -> objects.newArray((ArrayKlass) ((TypeLink) link).klass, b(word));
      case Op.INSTANCE_OF_QUICK -> objects.typeTest(b(word), ((TypeLink) link).klass, false);
      case Op.CHECK_CAST_QUICK -> objects.cast(a(word), ((TypeLink) link).klass);
      case Op.CHECK_CAST, Op.INSTANCE_OF -> unresolvedTypeTest(word);
      case Op.OBJECT_INIT -> objects.withoutFinalizer(a(word));
      case Op.SAVE_FLOOR, Op.MONITOR_ENTER, Op.MONITOR_EXIT, Op.CHECK_UNLOCKED ->
          new Locking(compilation, frame).translate(word, frame.code.links[frame.position().pc()]);
      case Op.NEW_MULTI_ARRAY -> newMultiArray(word, (TypeLink) link);
      default -> late(op);
    };
  }

  private Node a(long word) {
    return frame.get(Word.a(word));
  }

  private Node b(long word) {
    return frame.get(Word.b(word));
  }

  private Kind kind() {
    return requireNonNull(code.kind(frame.pc()));
  }

  private List<Node> operands() {
    List<Node> operands = new ArrayList<>();
    Operands.visitUses(code, frame.pc(), (register, _) -> operands.add(frame.get(register)));
    return operands;
  }

  private BasicType elementType(int op) {
    BasicType type = BasicType.of(ELEMENT_TYPES.charAt(op - Op.LOAD_BYTE));
    if (type != BasicType.VOID) {
      return type;
    }
    return switch (kind()) {
      case INT -> BasicType.INT;
      case LONG -> BasicType.LONG;
      case FLOAT -> BasicType.FLOAT;
      case DOUBLE -> BasicType.DOUBLE;
      case REFERENCE -> BasicType.OBJECT;
    };
  }

  private Node arithmetic(long word) {
    int op = Word.op(word);
    Kind kind = requireNonNull(Operands.written(code, frame.pc()));
    int opcode = Arithmetic.opcodeOf(op, kind);
    if (op >= Op.INEG) {
      return Arithmetic.build(builder, opcode, kind, b(word));
    }
    boolean longShift = op >= Op.LSHL_K && op <= Op.LUSHR_K;
    Node right =
        op < Op.IADD_K
            ? frame.get(Word.c(word))
            : new Constant(longShift ? Kind.INT : kind, Word.immediate(word));
    if (Arithmetic.divides(opcode)) {
      builder.guardNonZero(right, ExitReason.RARE);
    }
    return Arithmetic.build(builder, opcode, kind, b(word), right);
  }

  Node lowestBit(Node value) {
    return value instanceof TypeTest
        ? value
        : Arithmetic.build(builder, Opcodes.IAND, Kind.INT, value, Constant.of(1));
  }

  /** Such a test stays unresolved for as long as it only sees null. */
  private @Nullable Node unresolvedTypeTest(long word) {
    if (!compilation.speculates()) {
      return late(Word.op(word));
    }
    builder.guardZero(operands().getFirst(), ExitReason.SPECULATION);
    return Constant.of(0);
  }

  private @Nullable Node newMultiArray(long word, TypeLink link) {
    if (Word.b(word) != 2
        || !(code.method.holder().resolvedConstants().get(link.poolIndex)
            instanceof ArrayKlass type)) {
      return late(Op.NEW_MULTI_ARRAY);
    }
    List<Node> lengths = operands();
    return new FastAllocations(compilation)
        .matrix(type, lengths.getFirst(), lengths.getLast(), () -> late(Op.NEW_MULTI_ARRAY));
  }

  private @Nullable Node late(int op) {
    Node instruction = new Values.HostObject(new LateInstruction(compilation.vm, code, frame.pc()));
    if (op != Op.NEW_MULTI_ARRAY) {
      builder.guardZero(
          builder.call(HostCalls.IS_OUTDATED, Kind.INT, Node.Effect.PINNED, instruction),
          ExitReason.SPECULATION);
    }
    return Invocation.callOut(
        builder,
        frame,
        new Call.Target(null, List.of(instruction)),
        Operands.written(code, frame.pc()),
        operands());
  }
}
