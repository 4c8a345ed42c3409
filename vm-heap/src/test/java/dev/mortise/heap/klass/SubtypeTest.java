package dev.mortise.heap.klass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.TestVm;
import dev.mortise.heap.oop.BasicType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SubtypeTest {
  @AutoClose private final TestVm vm = new TestVm(TestVm.MB);
  private final Map<Class<?>, Klass> copies =
      new HashMap<>(Map.of(Object.class, vm.object, Cloneable.class, vm.cloneable));

  private Klass copyOf(Class<?> type) {
    if (!copies.containsKey(type)) {
      copies.put(type, vm.register(newCopy(type)));
    }
    return copies.get(type);
  }

  private Klass newCopy(Class<?> type) {
    if (type.isPrimitive()) {
      return new PrimitiveKlass(BasicType.of(type.descriptorString().charAt(0)), vm.loaders.boot());
    }
    InstanceKlass[] faces =
        Arrays.stream(type.getInterfaces()).map(this::copyOf).toArray(InstanceKlass[]::new);
    if (type.isArray()) {
      Klass component = copyOf(type.componentType());
      return component instanceof PrimitiveKlass primitive
          ? new TypeArrayKlass(primitive, vm.object, List.of(faces))
          : new ObjArrayKlass(component, vm.object, List.of(faces));
    }
    InstanceKlass parent =
        type.isInterface() ? vm.object : (InstanceKlass) copyOf(type.getSuperclass());
    return vm.type(
        type.getName().replace('.', '/'), type.getModifiers(), vm.loaders.boot(), parent, faces);
  }

  private void check(Klass sub, Klass other, boolean expected) {
    KlassSpace space = vm.klasses.space();
    boolean quickBefore = space.isSubtypeQuick(sub.id(), other.id(), other.superCheckOffset());
    if (other.isPrimary() || quickBefore) {
      assertThat(quickBefore).as("%s <: %s, quickly", sub, other).isEqualTo(expected);
    }
    assertThat(sub.isSubtypeOf(other)).as("%s <: %s", sub, other).isEqualTo(expected);
    assertThat(space.isSubtypeQuick(sub.id(), other.id(), other.superCheckOffset()))
        .isEqualTo(expected);
  }

  @Test
  void subtypingAndNamesAreTheHosts() {
    for (Class<?> type :
        List.of(
            ConcurrentSkipListMap.class, StringBuilder.class, Long.class, int.class, long.class)) {
      copyOf(type);
    }
    for (Class<?> type : List.copyOf(copies.keySet())) {
      copyOf(type.arrayType().arrayType());
    }
    copies.forEach(
        (type, klass) -> {
          copies.forEach(
              (other, otherKlass) -> check(klass, otherKlass, other.isAssignableFrom(type)));
          if (type.isArray()) {
            assertThat(vm.klasses.space().elementKlassId(klass.id()))
                .isEqualTo(copyOf(type.componentType()).id());
          }
        });
    assertThat(copyOf(Long[][].class).externalName()).isEqualTo(Long[][].class.getName());
    assertThat(copyOf(int[][].class).name()).isEqualTo("[[I");
  }

  @Test
  void aHierarchyMayBeDeeperThanTheDisplay() {
    InstanceKlass[] chain = new InstanceKlass[40];
    for (int i = 0; i < chain.length; i++) {
      chain[i] =
          vm.register(vm.type("C" + i, 0, vm.loaders.boot(), i == 0 ? vm.object : chain[i - 1]));
    }
    for (int sub = 0; sub < chain.length; sub++) {
      for (int other = 0; other < chain.length; other++) {
        check(chain[sub], chain[other], sub >= other);
      }
    }
  }
}
