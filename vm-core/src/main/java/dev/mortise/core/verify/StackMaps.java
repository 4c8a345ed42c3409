package dev.mortise.core.verify;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.ConstantPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Decodes a StackMapTable (JVMS 4.7.4). */
final class StackMaps {
  private static final int ONE_STACK_ITEM = 64;
  private static final int RESERVED = 128;
  private static final int ONE_STACK_ITEM_EXTENDED = 247;
  private static final int SAME_EXTENDED = 251;
  private static final int FULL = 255;

  private final Hierarchy hierarchy;
  private final Bytecode code;
  private final Instructions instructions;
  private final Input in;

  private StackMaps(Hierarchy hierarchy, Bytecode code, Instructions instructions, byte[] table) {
    this.hierarchy = hierarchy;
    this.code = code;
    this.instructions = instructions;
    in = new Input(table, 0, hierarchy.current().name());
  }

  /** The declared states, by position in the code. */
  static @Nullable State[] read(
      Hierarchy hierarchy, Bytecode code, Instructions instructions, State entry) {
    @Nullable State[] states = new State[code.length()];
    byte[] table = code.attributes().bytes("StackMapTable");
    if (table != null && table.length > 0) {
      new StackMaps(hierarchy, code, instructions, table).readInto(states, entry);
    }
    return states;
  }

  private void readInto(@Nullable State[] states, State entry) {
    State previous = entry;
    int bci = -1;
    for (int left = in.u2(); left > 0; left--) {
      int type = in.u1();
      in.require(
          type < RESERVED || type >= ONE_STACK_ITEM_EXTENDED,
          "StackMapTable format error: reserved frame type");
      bci += 1 + (type < RESERVED ? type % ONE_STACK_ITEM : in.u2());
      previous = readFrame(type, previous);
      Rejection.unless(instructions.startsAt(bci), "StackMapTable error: bad offset");
      states[bci] = previous;
    }
    in.require(
        in.position() == in.bytes().length, "StackMapTable format error: wrong attribute size");
  }

  private State readFrame(int type, State previous) {
    boolean keepsLocals = type <= ONE_STACK_ITEM_EXTENDED || type == SAME_EXTENDED;
    State state =
        keepsLocals
            ? previous.withEmptyStack()
            : new State(hierarchy, code, readLocals(type, previous));
    boolean oneItem = type >= ONE_STACK_ITEM && type <= ONE_STACK_ITEM_EXTENDED;
    int slots = 0;
    for (int left = type == FULL ? in.u2() : oneItem ? 1 : 0; left > 0; left--) {
      Type item = readType();
      // Paths could fill such a slot with values of different widths; no compiler emits one.
      Rejection.unless(!item.equals(Type.TOP), "Unusable value on the operand stack");
      slots += item.slots();
      in.require(slots <= code.maxStack(), "StackMapTable format error: bad type array size");
      state.push(item);
    }
    return state;
  }

  private List<Type> readLocals(int type, State previous) {
    List<Type> locals =
        new ArrayList<>(type == FULL ? List.of() : Arrays.asList(previous.locals()));
    for (int chopped = type; chopped < SAME_EXTENDED; chopped++) {
      in.require(!locals.isEmpty(), "StackMapTable format error: bad chop");
      if (locals.removeLast().equals(Type.HALF)) {
        locals.removeLast();
      }
    }
    for (int left = type == FULL ? in.u2() : type - SAME_EXTENDED; left > 0; left--) {
      readType().addTo(locals);
    }
    in.require(
        locals.size() <= code.maxLocals(), "StackMapTable format error: bad type array size");
    return locals;
  }

  private Type readType() {
    return switch (in.u1()) {
      case 0 -> Type.TOP;
      case 1 -> Type.INT;
      case 2 -> Type.FLOAT;
      case 3 -> Type.DOUBLE;
      case 4 -> Type.LONG;
      case 5 -> Type.NULL;
      case 6 -> Type.UNINITIALIZED_THIS;
      case 7 -> {
        int index = in.u2();
        in.require(
            hierarchy.tag(index) == ConstantPool.CLASS,
            "StackMapTable format error: bad class index");
        yield hierarchy.classEntry(index);
      }
      case 8 -> {
        int bci = in.u2();
        in.require(
            instructions.startsAt(bci) && code.u1(bci) == Opcodes.NEW,
            "StackMapTable format error: bad offset for Uninitialized");
        yield Type.uninitialized(bci);
      }
      default -> throw in.malformed("StackMapTable format error: bad verification type");
    };
  }
}
