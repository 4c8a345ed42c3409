package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** The last node of a block. */
abstract class Ending extends Node {
  final Block[] successors;

  private Ending(Block[] successors, Node... inputs) {
    super(null, Effect.ORDERED, inputs);
    this.successors = successors;
  }

  /** Assigns the target's phis, and goes there. */
  static final class Jump extends Ending {
    Jump(Block target) {
      super(new Block[] {target});
    }

    @Override
    void emit(CodeWriter out) {
      Block target = successors[0];
      int entrance = target.predecessors.indexOf(block);
      out.spills.reloadFor(target);
      // Through the operand stack, since one phi may be the input of another.
      for (Node phi : target.phis) {
        out.push(phi.inputs[entrance]);
      }
      for (Node phi : target.phis.reversed()) {
        out.storeLocal(phi);
      }
      out.goTo(target);
    }
  }

  /** Goes to the first successor if the comparison holds, and else to the second. */
  static final class Branch extends Ending {
    final Comparison comparison;

    Branch(Comparison comparison, Node left, Node right, Block ifTrue, Block ifFalse) {
      super(new Block[] {ifTrue, ifFalse}, left, right);
      this.comparison = comparison;
    }

    @Override
    void emit(CodeWriter out) {
      int far = out.isNext(successors[0]) ? 1 : 0;
      (far == 0 ? comparison : comparison.negated())
          .emitJump(out, inputs[0], inputs[1], successors[far].label);
      out.goTo(successors[1 - far]);
    }
  }

  /** Goes to the case of a key. */
  static final class Switch extends Ending {
    private final int[] keys;
    private final List<Block> cases;

    /** There is one case for each key, then the default. */
    Switch(Node key, int[] keys, List<Block> cases) {
      super(new LinkedHashSet<>(cases).toArray(new Block[0]), key);
      this.keys = keys;
      this.cases = cases;
    }

    @Override
    void emit(CodeWriter out) {
      Label[] labels = new Label[keys.length];
      for (int i = 0; i < labels.length; i++) {
        labels[i] = cases.get(i).label;
      }
      out.push(inputs[0]);
      if (keys.length > 0 && (long) keys[keys.length - 1] - keys[0] == keys.length - 1) {
        out.code.visitTableSwitchInsn(
            keys[0], keys[keys.length - 1], cases.getLast().label, labels);
      } else {
        out.code.visitLookupSwitchInsn(cases.getLast().label, keys, labels);
      }
    }
  }

  /** Returns from the compiled method. */
  static final class Return extends Ending {
    Return(Node value) {
      super(new Block[0], value);
    }

    @Override
    void emit(CodeWriter out) {
      out.pushBits(inputs[0]);
      out.code.visitInsn(Opcodes.LRETURN);
    }
  }

  /** Throws out of the compiled method. */
  static final class Throw extends Ending {
    Throw(Node exception) {
      super(new Block[0], exception);
    }

    @Override
    void emit(CodeWriter out) {
      out.pushSelf();
      out.push(inputs[0]);
      out.invoke(HostCalls.RAISE);
      out.code.visitInsn(Opcodes.ATHROW);
    }
  }

  /** Leaves for the interpreter. */
  static final class Exit extends Ending {
    private final ExitReason reason;

    Exit(FrameState state, ExitReason reason) {
      super(new Block[0]);
      this.state = state;
      this.reason = reason;
    }

    @Override
    void emit(CodeWriter out) {
      out.code.visitJumpInsn(Opcodes.GOTO, out.exits.to(requireNonNull(state), reason, null));
    }
  }
}
