package dev.mortise.heap;

import static dev.mortise.heap.TestVm.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.gc.MarkKeeper;
import dev.mortise.heap.oop.Handle;
import org.junit.jupiter.api.Test;

class HeapModuleTest {
  @Test
  void badSizesAreRefused() {
    assertThatThrownBy(() -> new HeapOptions(1000, 0, 0)).hasMessageContaining("maximum heap size");
    assertThatThrownBy(() -> new HeapOptions(40L << 30, 0, 0)).hasMessageContaining("30g");
    assertThatThrownBy(() -> new HeapOptions(MB, 2 * MB, 0)).hasMessageContaining("initial");
    assertThatThrownBy(() -> new HeapOptions(MB, 0, -1)).hasMessageContaining("stress");
  }

  @Test
  void anUnknownCollectorIsAnsweredWithTheKnownOnes() {
    Injector injector =
        Guice.createInjector(
            new HeapModule(new HeapOptions(MB, 0, 0), "magic"),
            binder -> binder.bind(MarkKeeper.class).to(TestMarks.class));
    assertThatThrownBy(() -> injector.getInstance(Heap.class))
        .rootCause()
        .isInstanceOf(VmConfigurationException.class)
        .hasMessage("Unknown collector 'magic'; choose one of generational, semispace");
  }

  @Test
  void twoHeapsShareAProcessThoughOnlyOneCanLieLow() {
    try (TestVm first = new TestVm(20L << 30);
        TestVm second = new TestVm(20L << 30)) {
      assertThat(second.model.heapBase()).isNotZero();
      for (TestVm vm : new TestVm[] {first, second}) {
        Handle child = vm.heldNode(2);
        Handle parent = vm.heldNode(1);
        vm.model.putRef(parent.oop, vm.left, child.oop);
        vm.collect(false);
        vm.collect(true);
        assertThat(vm.model.getRef(parent.oop, vm.left)).isEqualTo(child.oop);
        assertThat(vm.model.getRef(parent.oop, vm.right)).isZero();
        assertThat(vm.valueOf(child.oop)).isEqualTo(2);
      }
    }
  }
}
