package dev.mortise.core.code;

import dev.mortise.core.classfile.Bytecode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the registers of an interpreted frame mean to the author of its method. */
public final class FrameSlots {
  /**
   * A local variable or an operand.
   *
   * @param descriptor its declared type, if the class file has one
   * @param kind null if the value is dead, so that the collector may have left it stale
   */
  public record Slot(String name, @Nullable String descriptor, int register, @Nullable Kind kind) {}

  private FrameSlots() {}

  /** The locals that are in scope or live, and then the operand stack from its bottom. */
  public static List<Slot> of(RegisterCode code, int position) {
    Bytecode bytecode = code.method.bytecode();
    MethodPlan plan = new MethodPlan(code.method, bytecode);
    BitSet live = code.liveAt(position);
    List<Bytecode.Variable> variables = bytecode.variablesAt(code.bci(position / 2));
    List<Slot> slots = new ArrayList<>();
    for (int local = 0; local < bytecode.maxLocals(); local++) {
      int register = plan.register(local);
      Slot slot = new Slot("local " + local, null, register, liveKind(live, register));
      for (Bytecode.Variable variable : variables) {
        if (variable.local() == local) {
          slot = new Slot(variable.name(), variable.descriptor(), register, slot.kind());
        }
      }
      if (slot.descriptor() != null || slot.kind() != null) {
        slots.add(slot);
      }
    }
    for (int register = plan.operands; register < plan.lockRecords; register++) {
      Kind kind = liveKind(live, register);
      if (kind != null) {
        slots.add(new Slot("operand " + (register - plan.operands), null, register, kind));
      }
    }
    return slots;
  }

  private static @Nullable Kind liveKind(BitSet live, int register) {
    int bit = live.nextSetBit(Liveness.bit(register, Kind.INT));
    return bit >= 0 && Liveness.registerOf(bit) == register ? Liveness.kindOf(bit) : null;
  }
}
