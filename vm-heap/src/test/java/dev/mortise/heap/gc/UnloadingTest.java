package dev.mortise.heap.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.TestVm;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.oop.Handle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * These tests allocate too little to cause a collection, so a raw oop lasts until they ask for one.
 */
class UnloadingTest {
  enum Anchor {
    INSTANCE,
    MIRROR,
    LOADER,
    EMPTY_ARRAY,
    SUBCLASS,
    HIDDEN_CLASS,
    DEPENDENT
  }

  @AutoClose private final TestVm vm = new TestVm(8 * TestVm.MB);
  private final List<ClassLoaderData> unloaded = new ArrayList<>();

  @BeforeEach
  void listen() {
    vm.loaders.onUnload(unloaded::add);
  }

  private ClassLoaderData newLoader() {
    long loader = vm.heap.allocateInstance(vm.self, vm.loader);
    ClassLoaderData data = vm.loaders.create(loader);
    vm.model.putInt(loader, vm.offsets.loaderDataId(), data.id());
    return data;
  }

  /** The class's static field holds a node with the value 5. */
  private InstanceKlass define(ClassLoaderData data, InstanceKlass parent) {
    InstanceKlass klass = vm.register(vm.type("Plugin", 0, data, parent));
    klass.setMirror(vm.heap.allocateMirror(vm.self, vm.mirror, klass));
    vm.model.putRef(klass.mirror(), vm.mirror.instanceBytes(), vm.newNode(5));
    data.unpin();
    return klass;
  }

  @Test
  void idsAreReusedButNeverWhileACacheHoldsThem() {
    int[] cache = vm.klasses.ids().cache(new int[1]);
    Set<Integer> remembered = new HashSet<>();
    vm.klasses.ids().beforeReuse(remembered::clear);
    for (int i = 1; i <= 6000; i++) {
      int id = define(newLoader(), vm.node).id();
      assertThat(id).isLessThan(2000).isNotEqualTo(cache[0]);
      assertThat(remembered.add(id)).isTrue();
      cache[0] = cache[0] == 0 ? id : cache[0];
      if (i % 500 == 0) {
        vm.heap.collect(vm.self);
      }
    }
  }

  private long anchorFor(InstanceKlass klass, Anchor anchor) {
    return switch (anchor) {
      case INSTANCE -> vm.heap.allocateInstance(vm.self, klass);
      case MIRROR -> klass.mirror();
      case LOADER -> klass.loaderData().loader();
      case EMPTY_ARRAY -> vm.heap.allocateArray(vm.self, vm.arrayOf(vm.arrayOf(klass)), 0);
      case SUBCLASS -> define(newLoader(), klass).mirror();
      case HIDDEN_CLASS ->
          define(vm.loaders.createForHiddenClass(klass.loaderData()), vm.object).mirror();
      case DEPENDENT -> {
        ClassLoaderData user = newLoader();
        user.dependOn(klass.loaderData());
        yield user.loader();
      }
    };
  }

  @ParameterizedTest
  @EnumSource
  void aClassAndItsStaticsLiveExactlyAsLongAsTheAnchor(Anchor kind) {
    InstanceKlass klass = define(newLoader(), vm.object);
    Handle anchor = vm.self.handle(anchorFor(klass, kind));
    vm.collect(false);
    vm.collect(true);
    assertThat(unloaded).isEmpty();
    assertThat(vm.valueOf(vm.model.getRef(klass.mirror(), vm.mirror.instanceBytes()))).isEqualTo(5);

    anchor.set(0);
    vm.collect(true);
    assertThat(unloaded).contains(klass.loaderData()).doesNotHaveDuplicates();
    assertThat(vm.klasses.get(klass.id())).isNull();
    assertThat(vm.heap.usedBytes()).isZero();
  }

  @Test
  void aHiddenClassDiesBeforeItsLoaderButNotWhilePinned() {
    ClassLoaderData hidden = vm.loaders.createForHiddenClass(vm.loaders.boot());
    vm.collect(true);
    assertThat(unloaded).isEmpty();
    define(hidden, vm.object);
    vm.collect(true);
    assertThat(unloaded).containsExactly(hidden);
  }

  @Test
  void permanentDataKeepsItsLoader() {
    ClassLoaderData data = newLoader();
    data.makePermanent();
    vm.collect(true);
    assertThat(vm.klasses.of(data.loader())).isSameAs(vm.loader);
  }

  @Test
  void anOldMirrorsStaticMayHoldAYoungObject() {
    InstanceKlass klass = define(vm.loaders.boot(), vm.object);
    vm.collect(true);
    vm.model.putRef(klass.mirror(), vm.mirror.instanceBytes(), vm.newNode(6));
    vm.collect(false);
    assertThat(vm.valueOf(vm.model.getRef(klass.mirror(), vm.mirror.instanceBytes()))).isEqualTo(6);
  }
}
