package dev.mortise.core.natives.reflect;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.Boxes;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;

/** {@code java.lang.reflect.Array}. */
public record ArrayNatives(Vm vm) {
  @Native(leaf = true)
  public int getLength(@Oop long array) {
    klassOf(array);
    return vm.model().arrayLength(array);
  }

  @Native
  public @Oop long newArray(JavaThread self, Klass component, int length) {
    if (length < 0) {
      throw GuestThrow.negativeArraySize(length);
    }
    ArrayKlass known = component.arrayKlass();
    return vm.objects().newArray(self, known != null ? known : arrayOf(self, component), length);
  }

  @Native
  public @Oop long multiNewArray(JavaThread self, Klass component, @Oop long dimensions) {
    int[] lengths = new int[getLength(dimensions)];
    if (lengths.length == 0 || lengths.length > ClassLoaders.MAX_DIMENSIONS) {
      throw GuestThrow.illegalArgument(null);
    }
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = getInt(dimensions, i);
    }
    ArrayKlass type = arrayOf(self, component);
    for (int i = 1; i < lengths.length; i++) {
      type = arrayOf(self, type);
    }
    return vm.objects().newMultiArray(self, type, lengths);
  }

  private ArrayKlass arrayOf(JavaThread self, Klass component) {
    if (component.equals(vm.core().primitive(BasicType.VOID))
        || (component instanceof ArrayKlass array
            && array.dimensions() == ClassLoaders.MAX_DIMENSIONS)) {
      throw GuestThrow.illegalArgument(null);
    }
    return vm.loaders().arrayOf(self, component);
  }

  @Native
  public @Oop long get(JavaThread self, @Oop long array, int index) {
    BasicType type = klassOf(array).elementType();
    return vm.boxes().box(self, type, vm.objects().load(array, offset(array, type, index), type));
  }

  @Native(leaf = true)
  public void set(@Oop long array, int index, @Oop long value) {
    ArrayKlass klass = klassOf(array);
    BasicType type = klass.elementType();
    long offset = offset(array, type, index);
    if (type != BasicType.OBJECT) {
      vm.objects().store(array, offset, type, vm.boxes().unbox(value, type));
    } else if (value == Oops.NULL || vm.klasses().of(value).isSubtypeOf(klass.component())) {
      vm.model().putRef(array, offset, value);
    } else {
      throw GuestThrow.illegalArgument("array element type mismatch");
    }
  }

  @Native(leaf = true)
  public boolean getBoolean(@Oop long array, int index) {
    return read(array, index, BasicType.BOOLEAN) != 0;
  }

  @Native(leaf = true)
  public void setBoolean(@Oop long array, int index, boolean value) {
    write(array, index, BasicType.BOOLEAN, value ? 1 : 0);
  }

  @Native(leaf = true)
  public byte getByte(@Oop long array, int index) {
    return (byte) read(array, index, BasicType.BYTE);
  }

  @Native(leaf = true)
  public void setByte(@Oop long array, int index, byte value) {
    write(array, index, BasicType.BYTE, value);
  }

  @Native(leaf = true)
  public char getChar(@Oop long array, int index) {
    return (char) read(array, index, BasicType.CHAR);
  }

  @Native(leaf = true)
  public void setChar(@Oop long array, int index, char value) {
    write(array, index, BasicType.CHAR, value);
  }

  @Native(leaf = true)
  public short getShort(@Oop long array, int index) {
    return (short) read(array, index, BasicType.SHORT);
  }

  @Native(leaf = true)
  public void setShort(@Oop long array, int index, short value) {
    write(array, index, BasicType.SHORT, value);
  }

  @Native(leaf = true)
  public int getInt(@Oop long array, int index) {
    return (int) read(array, index, BasicType.INT);
  }

  @Native(leaf = true)
  public void setInt(@Oop long array, int index, int value) {
    write(array, index, BasicType.INT, value);
  }

  @Native(leaf = true)
  public long getLong(@Oop long array, int index) {
    return read(array, index, BasicType.LONG);
  }

  @Native(leaf = true)
  public void setLong(@Oop long array, int index, long value) {
    write(array, index, BasicType.LONG, value);
  }

  @Native(leaf = true)
  public float getFloat(@Oop long array, int index) {
    return Float.intBitsToFloat((int) read(array, index, BasicType.FLOAT));
  }

  @Native(leaf = true)
  public void setFloat(@Oop long array, int index, float value) {
    write(array, index, BasicType.FLOAT, Float.floatToRawIntBits(value));
  }

  @Native(leaf = true)
  public double getDouble(@Oop long array, int index) {
    return Double.longBitsToDouble(read(array, index, BasicType.DOUBLE));
  }

  @Native(leaf = true)
  public void setDouble(@Oop long array, int index, double value) {
    write(array, index, BasicType.DOUBLE, Double.doubleToRawLongBits(value));
  }

  private long read(@Oop long array, int index, BasicType wanted) {
    BasicType type = primitiveTypeOf(array);
    return Boxes.widen(vm.objects().load(array, offset(array, type, index), type), type, wanted);
  }

  private void write(@Oop long array, int index, BasicType given, long value) {
    BasicType type = primitiveTypeOf(array);
    vm.objects().store(array, offset(array, type, index), type, Boxes.widen(value, given, type));
  }

  private BasicType primitiveTypeOf(@Oop long array) {
    BasicType type = klassOf(array).elementType();
    if (type == BasicType.OBJECT) {
      throw GuestThrow.illegalArgument("Argument is not an array of primitive type");
    }
    return type;
  }

  private ArrayKlass klassOf(@Oop long array) {
    if (vm.klasses().of(GuestObjects.nonNull(array)) instanceof ArrayKlass klass) {
      return klass;
    }
    throw GuestThrow.illegalArgument("Argument is not an array");
  }

  private long offset(@Oop long array, BasicType type, int index) {
    if (index < 0 || index >= vm.model().arrayLength(array)) {
      throw GuestThrow.arrayIndex(null);
    }
    return vm.model().arrayBase(type) + (long) index * vm.model().bytesOf(type);
  }
}
