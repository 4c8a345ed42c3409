package dev.mortise.core.compiler;

import dev.mortise.core.code.Liveness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The live registers of the frames that the interpreter needs to carry on at a position. */
final class FrameState {
  final Position position;
  final int[] registers;
  final Node[] values;
  final @Nullable FrameState caller;

  /** A lock whose record the interpreter will need. */
  final @Nullable Hold hold;

  private @Nullable List<Node> variables;

  FrameState(
      Position position,
      BitSet live,
      Node[] byRegister,
      @Nullable FrameState caller,
      @Nullable Hold hold) {
    this.hold = hold == null || hold.isLinked() ? null : hold;
    this.position = position;
    this.caller = caller;
    registers = new int[live.cardinality()];
    values = new Node[registers.length];
    int bit = -1;
    for (int i = 0; i < registers.length; i++) {
      bit = live.nextSetBit(bit + 1);
      registers[i] = Liveness.registerOf(bit);
      values[i] = byRegister[registers[i]];
      if (values[i] == null || values[i].kind != Liveness.kindOf(bit)) {
        throw new IllegalStateException("register " + registers[i] + " is unset at " + position);
      }
    }
  }

  /** The values in all the frames that are not constants, each once. */
  List<Node> variables() {
    if (variables == null) {
      variables = caller == null ? new ArrayList<>() : new ArrayList<>(caller.variables());
      addVariables(variables, values);
      if (hold != null) {
        addVariables(variables, hold.object(), hold.unlinked());
      }
    }
    return variables;
  }

  private static void addVariables(List<Node> variables, Node... values) {
    for (Node value : values) {
      if (value.block != null && !variables.contains(value)) {
        variables.add(value);
      }
    }
  }
}
