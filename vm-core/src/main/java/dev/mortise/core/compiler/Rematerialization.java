package dev.mortise.core.compiler;

import static dev.mortise.heap.memory.Memory.UNSAFE;
import static java.util.Objects.requireNonNull;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Allocates, as the interpreter takes over, the objects that compiled code did without. */
final class Rematerialization {
  /** Gets the value of a {@link Deoptimization.Source}, or else one of the new objects. */
  private record Store(
      int owner, int offset, BasicType type, Deoptimization.Source source, int object) {}

  /** The owner of a store into the frame. */
  private static final int FRAME = -1;

  private final List<JavaClass> types = new ArrayList<>();
  private final List<Store> stores = new ArrayList<>();

  Rematerialization(FrameState state, Function<Node, Deoptimization.Source> sources) {
    List<Node> objects = List.copyOf(state.unallocated.keySet());
    for (Node object : objects) {
      for (FrameState.FieldValue field : requireNonNull(state.unallocated.get(object))) {
        Node value = field.value();
        stores.add(
            new Store(
                types.size(),
                field.offset(),
                field.type(),
                sources.apply(value),
                objects.indexOf(value)));
      }
      types.add((JavaClass) requireNonNull(object.exactKlass));
    }
    for (FrameState frame = state; frame != null; frame = frame.caller) {
      for (int i = 0; i < frame.values.length; i++) {
        Node value = frame.values[i];
        int offset = frame.position.frameOffset() + frame.registers[i] * Frame.SLOT_BYTES;
        if (objects.contains(value)) {
          stores.add(
              new Store(
                  FRAME, offset, BasicType.OBJECT, sources.apply(value), objects.indexOf(value)));
        }
      }
    }
  }

  /** The thread is anchored on the rebuilt frames, which hold null for these objects. */
  void run(GuestObjects heap, JavaThread self, long fp, long row) {
    try (HandleScope _ = self.handleScope()) {
      long[] values = new long[stores.size()];
      Handle[] references = new Handle[values.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = stores.get(i).source().value(row);
        references[i] =
            self.handle(stores.get(i).type() == BasicType.OBJECT ? values[i] : Oops.NULL);
      }
      List<Handle> objects = new ArrayList<>();
      for (JavaClass type : types) {
        objects.add(self.handle(heap.newInstance(self, type)));
      }
      for (int i = 0; i < values.length; i++) {
        Store store = stores.get(i);
        Handle reference = store.object() < 0 ? references[i] : objects.get(store.object());
        long value = store.type() == BasicType.OBJECT ? reference.oop() : values[i];
        if (store.owner() == FRAME) {
          UNSAFE.putLong(fp + store.offset(), value);
        } else {
          heap.store(objects.get(store.owner()).oop(), store.offset(), store.type(), value);
        }
      }
    }
  }
}
