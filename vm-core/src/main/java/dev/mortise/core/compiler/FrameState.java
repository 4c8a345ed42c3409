package dev.mortise.core.compiler;

import dev.mortise.core.code.Liveness;
import dev.mortise.heap.oop.BasicType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The live registers of the frames that the interpreter needs to carry on at a position. */
final class FrameState {
  /** What a field of an object would hold, had the object been allocated. */
  record FieldValue(int offset, BasicType type, Node value) {}

  final Position position;
  final int[] registers;
  final Node[] values;
  final @Nullable FrameState caller;

  /** A lock whose record the interpreter will need. */
  @Nullable Hold hold;

  /** The objects that {@link ScalarReplacement} has removed, in this frame or a caller's. */
  final Map<Node, List<FieldValue>> unallocated = new LinkedHashMap<>(0);

  private @Nullable List<Node> variables;

  FrameState(
      Position position,
      BitSet live,
      Node[] byRegister,
      @Nullable FrameState caller,
      @Nullable Hold hold) {
    this.position = position;
    this.caller = caller;
    this.hold = hold == null || hold.isLinked() ? null : hold;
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

  void replaceValues(UnaryOperator<Node> replacement) {
    for (FrameState frame = this; frame != null; frame = frame.caller) {
      Arrays.asList(frame.values).replaceAll(replacement);
    }
    if (hold != null) {
      hold = hold.withObjects(replacement);
    }
    for (List<FieldValue> fields : unallocated.values()) {
      fields.replaceAll(
          field -> new FieldValue(field.offset(), field.type(), replacement.apply(field.value())));
    }
  }

  List<Hold> holds() {
    return hold == null ? List.of() : hold.unlinked();
  }

  List<Node> allValues() {
    List<Node> all = new ArrayList<>();
    for (FrameState frame = this; frame != null; frame = frame.caller) {
      Collections.addAll(all, frame.values);
    }
    for (Hold each : holds()) {
      Collections.addAll(all, each.object(), each.state());
    }
    for (List<FieldValue> fields : unallocated.values()) {
      for (FieldValue field : fields) {
        all.add(field.value());
      }
    }
    return all;
  }

  /** The values that the code computes, each once. Asked only when the graph is final. */
  List<Node> variables() {
    if (variables == null) {
      variables = new ArrayList<>();
      for (Node value : allValues()) {
        if (value.block != null && !variables.contains(value)) {
          variables.add(value);
        }
      }
    }
    return variables;
  }
}
