package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.core.thread.Frame;
import java.util.Arrays;

/** The simplest nodes. */
final class Values {
  private Values() {}

  /** A part of the VM. The code holds it in a static final field, so the host folds it. */
  static final class HostObject extends Node {
    private final Object value;
    private final Class<?> type;

    HostObject(Object value) {
      this(value, value.getClass());
    }

    HostObject(Object value, Class<?> type) {
      super(null, Effect.PURE);
      this.type = type;
      this.value = value;
    }

    @Override
    void emit(CodeWriter out) {
      out.pushObject(value, type);
    }
  }

  /** The current thread. */
  static final class Self extends Node {
    Self() {
      super(null, Effect.PURE);
    }

    @Override
    void emit(CodeWriter out) {
      out.pushSelf();
    }
  }

  /** An address in the compiled frame. */
  static final class FrameAddress extends Node {
    private final int offset;

    FrameAddress(int offset) {
      super(null, Effect.PURE);
      this.offset = offset;
    }

    @Override
    void emit(CodeWriter out) {
      out.pushFrameAddress(offset);
    }
  }

  /** What a register holds as the code is entered. */
  static final class Incoming extends Node {
    final int register;

    Incoming(Kind kind, int register) {
      super(kind, Effect.PINNED);
      this.register = register;
    }

    @Override
    void emit(CodeWriter out) {
      if (kind == Kind.REFERENCE) {
        out.spills.arrivesInSlot(this);
      } else {
        out.readFrame(register * Frame.SLOT_BYTES);
        out.fromBits(valueKind());
        out.define(this);
      }
    }
  }

  /** Has one input for each predecessor of its block, whose jump assigns it. */
  static final class Phi extends Node {
    Phi(Kind kind, Node... inputs) {
      super(kind, Effect.PINNED, inputs);
    }

    void addInput(Node input) {
      inputs = Arrays.copyOf(inputs, inputs.length + 1);
      inputs[inputs.length - 1] = input;
    }

    @Override
    void emit(CodeWriter out) {}
  }

  /**
   * Follows a guard that tests whether its instruction's action worked. That guard leaves to try
   * the action again, so no later one may share its state.
   */
  static final class Success extends Node {
    Success() {
      super(null, Effect.ORDERED);
    }

    @Override
    void emit(CodeWriter out) {}
  }

  /** Keeps its input reachable up to here. */
  static final class KeepAlive extends Node {
    KeepAlive(Node object) {
      super(null, Effect.ORDERED, object);
    }

    @Override
    void emit(CodeWriter out) {}
  }
}
