package dev.mortise.core.compiler;

import dev.mortise.core.code.Kind;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A load or store in the guest heap, at {@code base + offset + index * scale}. */
final class Access extends Node {
  /** The location of what never changes: a klass id or an array's length. */
  static final int IMMUTABLE = 0;

  /** An address. The index is an int that counts elements, or a long that counts bytes. */
  record Address(Node base, int offset, Node index, BasicType type) {
    Address(Node base, int offset, BasicType type) {
      this(base, offset, Constant.of(0), type);
    }
  }

  private static final int BASE = 0;
  private static final int INDEX = 1;
  private static final int VALUE = 2;

  final BasicType type;
  final int offset;

  /** The host removes range checks only against a length that it knows is not negative. */
  private boolean boundsCountedLoop;

  private boolean isKlassId;

  private final boolean isVolatile;

  private Access(
      @Nullable Kind kind, Effect effect, Address address, boolean isVolatile, Node... inputs) {
    super(kind, isVolatile ? Effect.BARRIER : effect, inputs);
    this.isVolatile = isVolatile;
    type = address.type() == BasicType.BOOLEAN ? BasicType.BYTE : address.type();
    offset = address.offset();
  }

  static Access load(Address at, Effect effect, boolean isVolatile) {
    return new Access(Kind.of(at.type()), effect, at, isVolatile, at.base(), at.index());
  }

  static Access store(Address at, Node value, Effect effect, boolean isVolatile) {
    return new Access(null, effect, at, isVolatile, at.base(), at.index(), value);
  }

  /** A load of the klass id of an object that is not null. */
  static Access klassId(Node object) {
    Access load = load(new Address(object, 0, BasicType.INT), Effect.READ, false);
    load.isKlassId = true;
    return load;
  }

  /** Called for the right side of each check in a counted loop. */
  void noteBoundsCountedLoop() {
    boundsCountedLoop = isLength();
  }

  boolean isLength() {
    return effect == Effect.READ && location == IMMUTABLE && !isKlassId;
  }

  Node base() {
    return inputs[BASE];
  }

  Node storedValue() {
    return inputs[VALUE];
  }

  /** Only a field has a positive location. */
  boolean isOfPlainField() {
    return location > 0 && !isVolatile;
  }

  @Override
  void emit(CodeWriter out) {
    boolean storesNull = kind == null && Constant.isZero(inputs[VALUE]);
    if (isKlassId) {
      out.pushKlassId(inputs[BASE]);
    } else if (type == BasicType.OBJECT
        && !storesNull
        && (kind == null || out.model.heapBase() != 0)) {
      emitThroughModel(out);
    } else {
      emitRaw(out);
    }
    if (kind != null) {
      out.define(this);
    }
  }

  private void emitThroughModel(CodeWriter out) {
    out.pushObject(out.model, ObjectModel.class);
    out.push(inputs[BASE]);
    pushOffset(out);
    if (kind == null) {
      out.push(inputs[VALUE]);
      out.invoke(isVolatile ? HostCalls.PUT_REF_VOLATILE : HostCalls.PUT_REF);
    } else {
      out.invoke(isVolatile ? HostCalls.GET_REF_VOLATILE : HostCalls.GET_REF);
    }
  }

  /** Calls the host's intrinsics directly, which spends none of its inlining budget. */
  private void emitRaw(CodeWriter out) {
    boolean compressed = type == BasicType.OBJECT && out.model.compressesReferences();
    out.beginRawAccess();
    pushBody(out);
    pushOffset(out);
    out.code.visitInsn(Opcodes.LADD);
    if (kind == null) {
      // The only reference that gets here is null, which needs no barrier.
      out.push(compressed ? Constant.of(0) : inputs[VALUE]);
    }
    BasicType stored =
        compressed ? BasicType.INT : type == BasicType.OBJECT ? BasicType.LONG : type;
    out.endRawAccess(kind == null, stored, isVolatile);
    if (compressed && kind != null) {
      out.code.visitInsn(Opcodes.I2L);
      out.pushLong(0xFFFF_FFFFL);
      out.code.visitInsn(Opcodes.LAND);
      out.pushInt(out.model.referenceShift());
      out.code.visitInsn(Opcodes.LSHL);
    } else if (boundsCountedLoop) {
      out.pushInt(Integer.MAX_VALUE);
      out.code.visitInsn(Opcodes.IAND);
    }
  }

  /** A handle is followed anew at each access, so no body's address outlives a safepoint. */
  private void pushBody(CodeWriter out) {
    if (out.model.usesHandles()) {
      out.pushObject(out.model, ObjectModel.class);
      out.push(inputs[BASE]);
      out.invoke(HostCalls.BODY);
    } else {
      out.push(inputs[BASE]);
    }
  }

  private void pushOffset(CodeWriter out) {
    Node index = inputs[INDEX];
    int scale = index.kind == Kind.INT ? out.model.bytesOf(type) : 1;
    if (index instanceof Constant constant) {
      out.pushLong(offset + constant.bits * scale);
      return;
    }
    out.push(index);
    if (index.kind == Kind.INT) {
      out.code.visitInsn(Opcodes.I2L);
    }
    if (scale > 1) {
      out.pushInt(Integer.numberOfTrailingZeros(scale));
      out.code.visitInsn(Opcodes.LSHL);
    }
    if (offset != 0) {
      out.pushLong(offset);
      out.code.visitInsn(Opcodes.LADD);
    }
  }
}
