package dev.mortise.cli.inspect.view;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Table;
import dev.mortise.core.meta.Field;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.gc.HandlePool;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the header and the fields of an object lie, with the gaps between them. */
public record LayoutView(Vm vm) {
  private static final int SHOWN_ELEMENTS = 16;
  private static final String KLASS_POINTER = "(klass pointer)";
  private static final String HANDLE = "(handle)";

  /**
   * A run of an object's bytes.
   *
   * @param type null for a part of the header, a gap or padding
   */
  private record Part(
      int offset, int bytes, @Nullable BasicType type, String typeName, String name) {}

  public String ofClass(Klass klass) {
    if (klass.isInterface()) {
      return klass + " is an interface, and has no instances\n";
    }
    long size =
        klass instanceof InstanceKlass type
            ? type.instanceBytes()
            : vm.model().arrayBase(((ArrayKlass) klass).elementType());
    List<Part> parts = partsOf(klass, 0, size);
    Table table = new Table("rrll");
    table.add("offset", "size", "type", "field");
    parts.forEach(part -> table.add(part.offset, part.bytes, part.typeName, part.name));
    String summary =
        klass instanceof ArrayKlass array
            ? size + " bytes, and " + vm.model().bytesOf(array.elementType()) + " for each element"
            : "%d bytes, of which %d are gaps and %d padding"
                .formatted(size, lost(parts, "(gap)"), lost(parts, "(padding)"));
    return klass
        + ": "
        + summary
        + "\n"
        + table
        + "A new one has the mark "
        + new MarkView(vm)
            .brief(vm.model().layout().markFormat().withKlass(klass.prototypeMark(), klass.id()))
        + "\n"
        + (vm.model().usesHandles()
            ? "References name its handle: "
                + HandlePool.HANDLE_BYTES
                + " more bytes, with the addresses of the body and the klass\n"
            : "");
  }

  /** The layout of one object, with its bytes in memory order and their meaning. */
  public String ofObject(@Oop long object) {
    Klass klass = vm.klasses().of(object);
    long size = vm.heap().sizeOf(object);
    int length = klass instanceof ArrayKlass ? vm.model().arrayLength(object) : 0;
    Table table = new Table("rllll");
    table.add("offset", "bytes", "type", "field", "value");
    long shown =
        klass instanceof InstanceKlass type
            ? type.instanceBytes()
            : length <= SHOWN_ELEMENTS ? size : 0;
    for (Part part : partsOf(klass, Math.min(length, SHOWN_ELEMENTS), shown)) {
      byte[] bytes = new byte[Math.min(part.bytes, Long.BYTES)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = vm.model().getByte(object, (long) part.offset + i);
      }
      table.add(
          part.offset,
          HexFormat.ofDelimiter(" ").formatHex(bytes),
          part.typeName,
          part.name,
          valueOf(object, part));
    }
    String space =
        vm.heap().spaces().stream()
            .filter(each -> each.contains(vm.model().body(object)))
            .map(each -> " in the " + each.name() + " space")
            .findFirst()
            .orElse("");
    long displaced = vm.locks().strategy().displacedMarkAddress(vm.model().mark(object));
    return new Values(vm).reference(object)
        + ": "
        + size
        + " bytes"
        + space
        + "\n"
        + handleOf(object)
        + table
        + (length > SHOWN_ELEMENTS ? "  and " + (length - SHOWN_ELEMENTS) + " more elements\n" : "")
        + (displaced == 0
            ? ""
            : "Its displaced mark is " + new MarkView(vm).brief(UNSAFE.getLong(displaced)) + "\n");
  }

  private String handleOf(@Oop long object) {
    ObjectModel model = vm.model();
    return model.usesHandles()
        ? "Its handle at 0x%x holds the body 0x%x and the klass pointer 0x%x, of %s\n"
            .formatted(
                object,
                model.body(object),
                model.klassPointer(model.klassId(object)),
                klassOf(object))
        : "";
  }

  private String klassOf(@Oop long object) {
    return vm.klasses().of(object) + " (klass " + vm.model().klassId(object) + ")";
  }

  private String valueOf(@Oop long object, Part part) {
    if (part.type != null) {
      return new Values(vm).show(part.type, vm.objects().load(object, part.offset, part.type));
    }
    if (part.offset == 0) {
      String state = vm.locks().describe(vm.model().mark(object));
      return vm.model().layout().markFormat().holdsKlass() ? state + ", " + klassOf(object) : state;
    }
    return switch (part.name) {
      case KLASS_POINTER -> klassOf(object);
      case HANDLE -> "0x" + Long.toHexString(object);
      default -> "";
    };
  }

  private List<Part> partsOf(Klass klass, int elements, long size) {
    ObjectModel model = vm.model();
    List<Part> parts = new ArrayList<>();
    MarkFormat format = model.layout().markFormat();
    int markBytes = format.bits() / Byte.SIZE;
    if (format.holdsKlass()) {
      parts.add(new Part(0, markBytes, null, "", "(mark word, with the klass)"));
    } else {
      parts.add(new Part(0, markBytes, null, "", "(mark word)"));
      parts.add(
          new Part(
              markBytes,
              model.headerBytes() - markBytes,
              null,
              "",
              model.usesHandles() ? HANDLE : KLASS_POINTER));
    }
    if (klass instanceof ArrayKlass array) {
      parts.add(new Part(model.lengthOffset(), Integer.BYTES, BasicType.INT, "int", "(length)"));
      BasicType type = array.elementType();
      for (int i = 0; i < elements; i++) {
        parts.add(
            new Part(
                model.arrayBase(type) + i * model.bytesOf(type),
                model.bytesOf(type),
                type,
                Names.brief(array.component().externalName()),
                "[" + i + "]"));
      }
    }
    for (Field field : Values.instanceFields(klass)) {
      boolean injected = field.index() >= field.holder().declaredFields().size();
      parts.add(
          new Part(
              field.offset(),
              model.bytesOf(field.type()),
              field.type(),
              Values.typeName(field.descriptor()),
              Names.brief(field.holder().externalName())
                  + "."
                  + field.name()
                  + (injected ? " (added by the VM)" : "")));
    }
    parts.sort(Comparator.comparingInt(Part::offset));
    return withHoles(parts, size);
  }

  private static List<Part> withHoles(List<Part> parts, long size) {
    List<Part> all = new ArrayList<>();
    int end = 0;
    for (Part part : parts) {
      if (part.offset > end) {
        all.add(new Part(end, part.offset - end, null, "", "(gap)"));
      }
      all.add(part);
      end = part.offset + part.bytes;
    }
    if (size > end) {
      all.add(new Part(end, (int) (size - end), null, "", "(padding)"));
    }
    return all;
  }

  private static int lost(List<Part> parts, String kind) {
    return parts.stream().filter(part -> part.name.equals(kind)).mapToInt(Part::bytes).sum();
  }
}
