package dev.mortise.core.natives.reflect;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code jdk.internal.reflect.ConstantPool}, whose "oop" is the class's mirror. */
public record ConstantPoolNatives(Vm vm) {
  private static final int[] MEMBERS = {
    ConstantPool.FIELD, ConstantPool.METHOD, ConstantPool.INTERFACE_METHOD
  };

  @Native
  public int getSize0(@Oop long mirror) {
    return pool(mirror).size();
  }

  @Native
  public byte getTagAt0(@Oop long mirror, int index) {
    return (byte) tag(pool(mirror), index);
  }

  @Native
  public int getIntAt0(@Oop long mirror, int index) {
    return pool(mirror).intBits(checked(pool(mirror), index, ConstantPool.INTEGER));
  }

  @Native
  public long getLongAt0(@Oop long mirror, int index) {
    return pool(mirror).longBits(checked(pool(mirror), index, ConstantPool.LONG));
  }

  @Native
  public float getFloatAt0(@Oop long mirror, int index) {
    return Float.intBitsToFloat(
        pool(mirror).intBits(checked(pool(mirror), index, ConstantPool.FLOAT)));
  }

  @Native
  public double getDoubleAt0(@Oop long mirror, int index) {
    return Double.longBitsToDouble(
        pool(mirror).longBits(checked(pool(mirror), index, ConstantPool.DOUBLE)));
  }

  @Native
  public @Oop long getStringAt0(JavaThread self, @Oop long mirror, int index) {
    return vm.strings()
        .intern(self, pool(mirror).text(checked(pool(mirror), index, ConstantPool.STRING)));
  }

  @Native
  public String getUTF8At0(@Oop long mirror, int index) {
    return pool(mirror).utf8(checked(pool(mirror), index, ConstantPool.UTF8));
  }

  @Native
  public Klass getClassAt0(JavaThread self, @Oop long mirror, int index) {
    return vm.resolver()
        .klass(self, holder(mirror), checked(pool(mirror), index, ConstantPool.CLASS));
  }

  @Native
  public @Nullable Klass getClassAtIfLoaded0(@Oop long mirror, int index) {
    return holder(mirror)
        .loader()
        .find(pool(mirror).text(checked(pool(mirror), index, ConstantPool.CLASS)));
  }

  @Native
  public @Oop long getMethodAt0(JavaThread self, @Oop long mirror, int index) {
    checked(pool(mirror), index, ConstantPool.METHOD, ConstantPool.INTERFACE_METHOD);
    return new Members(vm).reflect(self, vm.resolver().method(self, holder(mirror), index));
  }

  @Native
  public @Oop long getMethodAtIfLoaded0(JavaThread self, @Oop long mirror, int index) {
    return isOwnerLoaded(mirror, index) ? getMethodAt0(self, mirror, index) : Oops.NULL;
  }

  @Native
  public @Oop long getFieldAt0(JavaThread self, @Oop long mirror, int index) {
    checked(pool(mirror), index, ConstantPool.FIELD);
    return new Members(vm).reflect(self, vm.resolver().field(self, holder(mirror), index));
  }

  @Native
  public @Oop long getFieldAtIfLoaded0(JavaThread self, @Oop long mirror, int index) {
    return isOwnerLoaded(mirror, index) ? getFieldAt0(self, mirror, index) : Oops.NULL;
  }

  private boolean isOwnerLoaded(@Oop long mirror, int index) {
    return getClassAtIfLoaded0(mirror, getClassRefIndexAt0(mirror, index)) != null;
  }

  @Native
  public int getClassRefIndexAt0(@Oop long mirror, int index) {
    return pool(mirror).ownerIndex(checked(pool(mirror), index, MEMBERS));
  }

  @Native
  public int getNameAndTypeRefIndexAt0(@Oop long mirror, int index) {
    ConstantPool pool = pool(mirror);
    return pool.nameAndTypeIndex(
        tag(pool, index) == ConstantPool.INVOKE_DYNAMIC ? index : checked(pool, index, MEMBERS));
  }

  @Native
  public @Oop long getMemberRefInfoAt0(JavaThread self, @Oop long mirror, int index) {
    ConstantPool pool = pool(mirror);
    String owner = pool.text(getClassRefIndexAt0(mirror, index));
    return vm.newStringArray(
        self, List.of(owner, pool.memberName(index), pool.memberDescriptor(index)));
  }

  @Native
  public @Oop long getNameAndTypeRefInfoAt0(JavaThread self, @Oop long mirror, int index) {
    ConstantPool pool = pool(mirror);
    checked(pool, index, ConstantPool.NAME_AND_TYPE);
    return vm.newStringArray(self, List.of(pool.nameOf(index), pool.descriptorOf(index)));
  }

  private JavaClass holder(@Oop long mirror) {
    return (JavaClass) vm.objects().mirrored(mirror);
  }

  private ConstantPool pool(@Oop long mirror) {
    return holder(mirror).pool();
  }

  private static int tag(ConstantPool pool, int index) {
    if (index <= 0 || index >= pool.size()) {
      throw GuestThrow.illegalArgument("Constant pool index out of bounds");
    }
    return pool.tag(index);
  }

  /** Returns the index, if its entry has one of the tags. */
  static int checked(ConstantPool pool, int index, int... tags) {
    for (int tag : tags) {
      if (tag(pool, index) == tag) {
        return index;
      }
    }
    throw GuestThrow.illegalArgument("Wrong type at constant pool index");
  }
}
