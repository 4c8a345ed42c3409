package dev.mortise.heap.klass;

import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;

/**
 * What a collector needs to size and scan the objects of one klass. The fields are public because
 * collectors start in the host's interpreter, where every call counts.
 */
public final class Shape {
  private static final int[] NO_REFERENCES = {};

  /** {@link InstanceKind#PLAIN} for an array. */
  public final InstanceKind kind;

  /** 0 for an array. A mirror's statics come on top. */
  public final int instanceBytes;

  /** 0 for anything but an array. */
  public final int elementBytes;

  /** Where an instance's references are, ascending. */
  public final int[] referenceOffsets;

  public final boolean isObjectArray;

  /** Whether {@link #instanceBytes} and {@link #referenceOffsets} are all there is to know. */
  public final boolean isPlainInstance;

  /** Whether there is nothing in such an object to scan. */
  public final boolean isLeaf;

  /** What this klass's statics add to its own mirror. */
  public final int staticBytes;

  public final int staticReferenceCount;
  public final ClassLoaderData loaderData;

  Shape(Klass klass, ObjectModel model) {
    InstanceKlass instance = klass instanceof InstanceKlass it ? it : null;
    BasicType element = klass instanceof ArrayKlass array ? array.elementType() : BasicType.VOID;
    kind = instance == null ? InstanceKind.PLAIN : instance.kind();
    instanceBytes = instance == null ? 0 : instance.instanceBytes();
    referenceOffsets = instance == null ? NO_REFERENCES : instance.layout().referenceOffsets();
    staticBytes = instance == null ? 0 : instance.layout().staticBytes();
    staticReferenceCount = instance == null ? 0 : instance.layout().staticReferenceCount();
    elementBytes = model.bytesOf(element);
    isObjectArray = element == BasicType.OBJECT;
    isPlainInstance = instance != null && kind != InstanceKind.MIRROR && !kind.isReference();
    isLeaf = referenceOffsets.length == 0 && !isObjectArray && kind != InstanceKind.MIRROR;
    loaderData = klass.loaderData();
  }
}
