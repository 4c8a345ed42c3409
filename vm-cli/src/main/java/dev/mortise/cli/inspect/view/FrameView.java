package dev.mortise.cli.inspect.view;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Table;
import dev.mortise.core.code.FrameSlots;
import dev.mortise.core.code.Kind;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.interpreter.InterpretedEntry;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.StackFrame;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.sync.thread.LockRecord;
import dev.mortise.sync.thread.LockRecords;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One frame of a stopped thread that runs in the interpreter. */
public record FrameView(Vm vm, StackFrame frame) {
  /** Null for a native method, and for one that has never run. */
  static @Nullable RegisterCode codeOf(Method method) {
    return method.isBound() && method.boundEntry() instanceof InterpretedEntry entry
        ? entry.code()
        : null;
  }

  public String heading() {
    Activation activation = frame.activation();
    return Names.printable(activation + (activation.bci() < 0 ? "" : ", bci " + activation.bci()));
  }

  /** The locals and the operand stack. */
  public List<FrameSlots.Slot> slots() {
    RegisterCode code = codeOf(frame.activation().method());
    return code == null
        ? List.of()
        : FrameSlots.of(code, Frame.position(UNSAFE.getLong(frame.fp() + code.frameBytes)));
  }

  public long valueOf(FrameSlots.Slot slot) {
    return Frame.get(frame.fp(), slot.register());
  }

  public String contents() {
    Values values = new Values(vm);
    Table table = new Table("lll");
    for (FrameSlots.Slot slot : slots()) {
      Kind kind = slot.kind();
      String descriptor = slot.descriptor();
      if (kind == null) {
        table.add(
            slot.name(),
            Values.typeName(Objects.requireNonNull(descriptor)),
            "(dead: not used again)");
      } else {
        BasicType declared = descriptor == null ? typeOf(kind) : BasicType.of(descriptor.charAt(0));
        table.add(
            slot.name(),
            descriptor == null ? Names.of(kind) : Values.typeName(descriptor),
            values.show(Kind.of(declared) == kind ? declared : typeOf(kind), valueOf(slot)));
      }
    }
    LockRecords records = vm.locks().records();
    for (long record : frame.lockRecords()) {
      long saved = records.saved(record);
      table.add(
          "lock record",
          "0x" + Long.toHexString(record),
          values.reference(records.object(record))
              + ", saved word 0x"
              + Long.toHexString(saved)
              + (saved == LockRecord.NOTHING ? " (nothing to undo)" : ""));
    }
    return heading() + ", frame at 0x" + Long.toHexString(frame.fp()) + "\n" + table;
  }

  private static BasicType typeOf(Kind kind) {
    return kind == Kind.REFERENCE ? BasicType.OBJECT : BasicType.valueOf(kind.name());
  }
}
