package dev.mortise.heap.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.TestThread;
import dev.mortise.heap.TestVm;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Changes a guest graph at random, and a host copy of it in step. */
final class ShadowGraph {
  private static final int ROOTS = 24;

  private enum Kind {
    NODE,
    OBJECTS,
    BYTES
  }

  /** The guest object has the number as its identity hash, and so shows that its mark is intact. */
  private static final class Shadow {
    Kind kind;
    int number;
    int length;
    final Map<Integer, Shadow> edges = new HashMap<>();
  }

  private record Pair(Shadow shadow, long oop) {}

  private final TestVm vm;
  private final TestThread self;
  private final Random random;
  private final Handle[] roots = new Handle[ROOTS];
  private final Shadow[] shadows = new Shadow[ROOTS];
  private int created;

  ShadowGraph(TestVm vm, TestThread self, Random random) {
    this.vm = vm;
    this.self = self;
    this.random = random;
    for (int i = 0; i < ROOTS; i++) {
      roots[i] =
          switch (i % 3) {
            case 0 -> self.handle(0);
            case 1 -> vm.heap.globalHandle(0);
            default -> vm.loaders.boot().keep(0);
          };
      allocate(i);
    }
  }

  void step() {
    int a = random.nextInt(ROOTS);
    int b = random.nextInt(ROOTS);
    // The low roots change rarely, so that their objects grow old and receive young ones.
    int changing = Math.max(a, b);
    switch (random.nextInt(8)) {
      case 0, 1, 2 -> allocate(changing);
      case 3, 4, 5, 6 -> link(a, b);
      default -> follow(random.nextInt(ROOTS), changing);
    }
    self.poll();
  }

  private void allocate(int root) {
    Shadow shadow = new Shadow();
    shadow.kind = Kind.values()[random.nextInt(5) % 3];
    shadow.number = ++created;
    shadow.length =
        shadow.kind == Kind.NODE ? 2 : 1 + random.nextInt(random.nextInt(40) == 0 ? 9000 : 30);
    long oop =
        switch (shadow.kind) {
          case NODE -> vm.newNode(self, shadow.number);
          case OBJECTS -> vm.heap.allocateArray(self, vm.objects, shadow.length);
          case BYTES -> vm.heap.allocateArray(self, vm.bytes, shadow.length);
        };
    assertThat(oop).isNotZero();
    vm.model.setMark(
        oop, vm.model.layout().markFormat().withHash(MarkWord.UNLOCKED, shadow.number));
    if (shadow.kind == Kind.BYTES) {
      assertThat(vm.model.getByte(oop, offset(shadow, shadow.length - 1))).isZero();
      vm.model.putByte(oop, offset(shadow, shadow.length - 1), (byte) shadow.number);
    }
    shadows[root] = shadow;
    roots[root].set(oop);
  }

  private void link(int from, int to) {
    Shadow shadow = shadows[from];
    if (shadow.kind != Kind.BYTES) {
      int index = random.nextInt(shadow.length);
      shadow.edges.put(index, shadows[to]);
      vm.model.putRef(roots[from].oop, offset(shadow, index), roots[to].oop);
    }
  }

  private void follow(int from, int into) {
    Shadow shadow = shadows[from];
    int index = random.nextInt(shadow.length);
    if (shadow.edges.containsKey(index)) {
      roots[into].set(vm.model.getRef(roots[from].oop, offset(shadow, index)));
      shadows[into] = shadow.edges.get(index);
    }
  }

  private long offset(Shadow shadow, int index) {
    return switch (shadow.kind) {
      case NODE -> index == 0 ? vm.left : vm.right;
      case OBJECTS -> vm.model.elementAddress(0, BasicType.OBJECT, index);
      case BYTES -> vm.model.elementAddress(0, BasicType.BYTE, index);
    };
  }

  void assertSameGraph() {
    Map<Shadow, Long> seen = new HashMap<>();
    ArrayDeque<Pair> work = new ArrayDeque<>();
    for (int i = 0; i < ROOTS; i++) {
      work.add(new Pair(shadows[i], roots[i].oop));
    }
    while (!work.isEmpty()) {
      Pair pair = work.remove();
      Long earlier = seen.put(pair.shadow(), pair.oop());
      if (earlier == null) {
        compare(pair.shadow(), pair.oop(), work);
      } else {
        assertThat(pair.oop()).isEqualTo(earlier);
      }
    }
  }

  private void compare(Shadow shadow, long oop, ArrayDeque<Pair> work) {
    assertThat(vm.model.layout().markFormat().hash(vm.model.mark(oop))).isEqualTo(shadow.number);
    if (shadow.kind == Kind.NODE) {
      assertThat(vm.valueOf(oop)).isEqualTo(shadow.number);
    } else {
      assertThat(vm.model.arrayLength(oop)).isEqualTo(shadow.length);
    }
    if (shadow.kind == Kind.BYTES) {
      assertThat(vm.model.getByte(oop, offset(shadow, shadow.length - 1)))
          .isEqualTo((byte) shadow.number);
      return;
    }
    for (int i = 0; i < shadow.length; i++) {
      long target = vm.model.getRef(oop, offset(shadow, i));
      if (target != 0 || shadow.edges.containsKey(i)) {
        assertThat(shadow.edges).containsKey(i);
        work.add(new Pair(shadow.edges.get(i), target));
      }
    }
  }
}
