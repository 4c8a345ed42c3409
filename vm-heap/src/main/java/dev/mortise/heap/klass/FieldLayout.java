package dev.mortise.heap.klass;

import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The offsets of one class's fields, as HotSpot 25 chooses them: primitives from the widest down,
 * then references, each in the smallest hole that takes it. References go first when the parent
 * ends with one, so that they adjoin. Statics follow the mirror's own fields, references first.
 */
public final class FieldLayout {
  private final ObjectModel model;
  private final List<FieldSpec> fields;
  private final int[] offsets;
  private final FieldPacker instance;
  private final FieldPacker statics = FieldPacker.forStatics();
  private final int staticReferenceCount;
  private final int[] referenceOffsets;

  public static FieldLayout of(
      ObjectModel model, @Nullable FieldLayout parent, List<FieldSpec> fields) {
    return of(model, parent, fields, false);
  }

  /** As above, for a class that may itself be marked {@code @Contended}. */
  public static FieldLayout of(
      ObjectModel model,
      @Nullable FieldLayout parent,
      List<FieldSpec> fields,
      boolean contendedClass) {
    return new FieldLayout(model, parent, fields, contendedClass);
  }

  private FieldLayout(
      ObjectModel model,
      @Nullable FieldLayout parent,
      List<FieldSpec> fields,
      boolean contendedClass) {
    this.model = model;
    this.fields = fields;
    offsets = new int[fields.size()];
    instance =
        parent == null ? new FieldPacker(model.headerBytes()) : parent.instance.forSubclass();
    Group staticFields = new Group(FieldSpec.NOT_CONTENDED);
    Group plainFields = new Group(FieldSpec.NOT_CONTENDED);
    List<Group> contendedGroups = new ArrayList<>();
    for (int i = 0; i < offsets.length; i++) {
      FieldSpec field = fields.get(i);
      if (field.isStatic()) {
        staticFields.add(i);
      } else if (field.contendedGroup() == FieldSpec.NOT_CONTENDED) {
        plainFields.add(i);
      } else {
        groupFor(contendedGroups, field.contendedGroup()).add(i);
      }
    }
    staticFields.placeIn(statics, true);
    staticReferenceCount = staticFields.references.size();
    if (contendedClass) {
      instance.pad();
    }
    plainFields.placeIn(instance, parent != null && parent.endsWithReference());
    for (Group group : contendedGroups) {
      instance.pad();
      group.placeIn(instance, false);
    }
    if (contendedClass || !contendedGroups.isEmpty()) {
      instance.pad();
    }
    referenceOffsets = withOwnReferences(parent == null ? new int[0] : parent.referenceOffsets);
  }

  /** The offset of a declared field; a static's is relative to the start of the statics. */
  public int offset(int fieldIndex) {
    return offsets[fieldIndex];
  }

  /** The size of an instance, with its header and padding. */
  public int instanceBytes() {
    return (int) Memory.alignUp(instance.end(), ObjectModel.OBJECT_ALIGNMENT);
  }

  /** What the statics add to the size of the mirror. */
  public int staticBytes() {
    return (int) Memory.alignUp(statics.end(), ObjectModel.OBJECT_ALIGNMENT);
  }

  public int staticReferenceCount() {
    return staticReferenceCount;
  }

  /** The offsets of all of an instance's references, ascending. The array is shared. */
  int[] referenceOffsets() {
    return referenceOffsets;
  }

  private boolean endsWithReference() {
    int count = referenceOffsets.length;
    return count > 0
        && referenceOffsets[count - 1] + model.referenceBytes() == instance.lastFieldEnd();
  }

  private int[] withOwnReferences(int[] inherited) {
    int[] all = Arrays.copyOf(inherited, inherited.length + offsets.length);
    int count = inherited.length;
    for (int i = 0; i < offsets.length; i++) {
      if (fields.get(i).type() == BasicType.OBJECT && !fields.get(i).isStatic()) {
        all[count++] = offsets[i];
      }
    }
    Arrays.sort(all, 0, count);
    return Arrays.copyOf(all, count);
  }

  private Group groupFor(List<Group> groups, int id) {
    for (Group group : groups) {
      if (group.id == id && id != FieldSpec.OWN_GROUP) {
        return group;
      }
    }
    groups.add(new Group(id));
    return groups.getLast();
  }

  /** Fields that are placed together, by their indexes. */
  private final class Group {
    final int id;
    final List<Integer> primitives = new ArrayList<>();
    final List<Integer> references = new ArrayList<>();

    Group(int id) {
      this.id = id;
    }

    void add(int field) {
      (fields.get(field).type() == BasicType.OBJECT ? references : primitives).add(field);
    }

    void placeIn(FieldPacker packer, boolean referencesFirst) {
      if (referencesFirst) {
        place(packer, references, model.referenceBytes());
      }
      for (int bytes = Long.BYTES; bytes > 0 && !primitives.isEmpty(); bytes /= 2) {
        place(packer, primitives, bytes);
      }
      if (!referencesFirst) {
        place(packer, references, model.referenceBytes());
      }
    }

    private void place(FieldPacker packer, List<Integer> candidates, int bytes) {
      for (int field : candidates) {
        if (model.bytesOf(fields.get(field).type()) == bytes) {
          offsets[field] = packer.place(bytes);
        }
      }
    }
  }
}
