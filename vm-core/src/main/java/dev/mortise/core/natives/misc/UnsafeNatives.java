package dev.mortise.core.natives.misc;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.NativeMemory;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.ParkEvent;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.ThreadStatus;
import java.lang.reflect.Modifier;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Unsafe's view of layouts, classes, native memory and parking. */
public record UnsafeNatives(Vm vm, NativeMemory memory) {
  public UnsafeNatives(Vm vm) {
    this(vm, vm.part(NativeMemory.class));
  }

  @Native(leaf = true)
  public long allocateMemory0(long bytes) {
    return memory.allocate(bytes);
  }

  @Native(leaf = true)
  public long reallocateMemory0(long address, long bytes) {
    return memory.reallocate(address, bytes);
  }

  @Native(leaf = true)
  public void freeMemory0(long address) {
    memory.free(address);
  }

  @Native(leaf = true)
  public void setMemory0(@Oop long base, long offset, long bytes, byte value) {
    UNSAFE.setMemory(vm.model().address(base, offset), bytes, value);
  }

  @Native(leaf = true)
  public void copyMemory0(
      @Oop long from, long fromOffset, @Oop long to, long toOffset, long bytes) {
    UNSAFE.copyMemory(
        vm.model().address(from, fromOffset), vm.model().address(to, toOffset), bytes);
  }

  @Native(leaf = true)
  public void copySwapMemory0(
      @Oop long from, long fromOffset, @Oop long to, long toOffset, long bytes, long elementBytes) {
    UNSAFE.copySwapMemory(
        vm.model().address(from, fromOffset),
        vm.model().address(to, toOffset),
        bytes,
        elementBytes);
  }

  @Native
  public long objectFieldOffset0(@Oop long field) {
    return reflected(field, false).offset();
  }

  @Native
  public long objectFieldOffset1(Klass holder, String name) {
    Field field = holder instanceof JavaClass type ? type.findDeclaredField(name) : null;
    if (field == null) {
      throw GuestThrow.internal(name);
    }
    return field.offset();
  }

  @Native
  public long staticFieldOffset0(@Oop long field) {
    return reflected(field, true).offset();
  }

  @Native
  public @Oop long staticFieldBase0(@Oop long field) {
    return reflected(field, true).holder().mirror();
  }

  private Field reflected(@Oop long reflected, boolean isStatic) {
    JavaClass holder = (JavaClass) vm.objects().mirrored(vm.objects().get(reflected, "clazz"));
    Field field = holder.fields().get(vm.objects().getInt(reflected, "slot"));
    if (field.isStatic() != isStatic) {
      throw GuestThrow.illegalArgument(null);
    }
    return field;
  }

  @Native
  public int arrayBaseOffset0(Klass type) {
    return vm.model().arrayBase(elementType(type));
  }

  @Native
  public int arrayIndexScale0(Klass type) {
    return vm.model().bytesOf(elementType(type));
  }

  private static BasicType elementType(Klass type) {
    if (type instanceof ArrayKlass array) {
      return array.elementType();
    }
    throw GuestThrow.illegalArgument("not an array class");
  }

  @Native(leaf = true)
  public boolean shouldBeInitialized0(Klass klass) {
    return klass instanceof JavaClass type && !type.isInitialized();
  }

  @Native
  public void ensureClassInitialized0(JavaThread self, Klass klass) {
    if (klass instanceof JavaClass type) {
      vm.initializer().initialized(self, type);
    }
  }

  @Native
  public @Oop long allocateInstance(JavaThread self, Klass klass) {
    if (!(klass instanceof JavaClass type)
        || type.isInterface()
        || Modifier.isAbstract(type.accessFlags())) {
      throw GuestThrow.of(
          "java/lang/InstantiationException",
          klass instanceof PrimitiveKlass ? null : klass.externalName());
    }
    if (type.equals(vm.core().classClass)) {
      throw GuestThrow.of("java/lang/IllegalAccessException", klass.externalName());
    }
    return vm.objects().newInstance(self, vm.initializer().initialized(self, type));
  }

  @Native
  public Klass defineClass0(
      JavaThread self,
      @Nullable String name,
      @Oop long bytes,
      int offset,
      int length,
      Handle loader,
      Handle domain) {
    return vm.loaders()
        .definer()
        .define(
            self,
            vm.loaders().of(loader.oop()),
            name == null ? null : name.replace('.', '/'),
            vm.objects().bytes(bytes, offset, length),
            domain);
  }

  @Native
  public void throwException(JavaThread self, @Oop long exception) {
    throw self.raise(GuestObjects.nonNull(exception));
  }

  /** Absolute times are in milliseconds of the epoch; others in nanoseconds, with 0 for ever. */
  @Native
  public void park(JavaThread self, boolean absolute, long time) {
    if (self.parkPermit().tryConsume()
        || self.isInterrupted()
        || time < 0
        || (absolute && time == 0)) {
      return;
    }
    long nanos = absolute ? TimeUnit.MILLISECONDS.toNanos(time - System.currentTimeMillis()) : time;
    self.setStatus(time == 0 ? ThreadStatus.PARKED : ThreadStatus.TIMED_PARKED);
    self.parkPermit().await(self, time == 0 ? ParkEvent.FOREVER : nanos);
    self.setStatus(ThreadStatus.RUNNABLE);
  }

  @Native(leaf = true)
  public void unpark(@Oop long object) {
    JavaThread thread = object == Oops.NULL ? null : vm.threads().of(object);
    if (thread != null) {
      thread.parkPermit().signal();
    }
  }

  @Native
  public int getLoadAverage0(@Oop long averages, int count) {
    double[] host = new double[count];
    int known = UNSAFE.getLoadAverage(host, count);
    for (int i = 0; i < known; i++) {
      UNSAFE.putDouble(vm.model().elementAddress(averages, BasicType.DOUBLE, i), host[i]);
    }
    return known;
  }
}
