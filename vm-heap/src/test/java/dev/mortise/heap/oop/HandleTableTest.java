package dev.mortise.heap.oop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandleTableTest {
  private static final long YOUNG = 1000;

  private final HandleTable table = new HandleTable();

  private List<Long> recent() {
    List<Long> seen = new ArrayList<>();
    table.visitRecent(
        oop -> {
          seen.add(oop);
          return oop;
        },
        new ObjectModel(Layout.Classic64.INSTANCE, 0, 0, 0),
        YOUNG);
    return seen;
  }

  @Test
  void onlyHandlesToYoungObjectsAreReadAgain() {
    Handle old = table.create(8);
    table.create(YOUNG);
    assertThat(recent()).containsExactly(8L, YOUNG);
    assertThat(recent()).containsExactly(YOUNG);
    old.set(YOUNG + 8);
    old.set(YOUNG + 16);
    assertThat(recent()).containsExactly(YOUNG, YOUNG + 16);
  }

  @Test
  void releasedHandlesAreNotOffered() {
    Handle kept = table.create(YOUNG);
    for (int i = 0; i < 1000; i++) {
      Handle passing = table.create(YOUNG + 8);
      assertThat(table.release(passing)).isTrue();
      assertThat(table.release(passing)).isFalse();
    }
    assertThat(recent()).containsExactly(YOUNG);
    table.visitAll(oop -> oop + 8);
    assertThat(kept.oop()).isEqualTo(YOUNG + 8);
  }
}
