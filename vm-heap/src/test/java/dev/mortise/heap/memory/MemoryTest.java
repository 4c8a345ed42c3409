package dev.mortise.heap.memory;

import static dev.mortise.heap.memory.Memory.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class MemoryTest {
  private static final int EBADF = 9;
  private static final int ENOMEM = 12;

  @Test
  void eachVirtualThreadHasItsOwnErrno() throws Exception {
    FutureTask<Integer> task =
        new FutureTask<>(
            () -> {
              assertThat((int) Libc.call(Libc.symbol("close"), -1)).isEqualTo(-1);
              Thread other = Thread.startVirtualThread(() -> isMapped(VirtualMemory.PAGE_BYTES));
              other.join();
              return Libc.errno();
            });
    Thread.startVirtualThread(task);
    assertThat(task.get()).isEqualTo(EBADF);
  }

  @Test
  void aMissingFunctionIsNamed() {
    assertThatThrownBy(() -> Libc.symbol("no_such_function"))
        .isInstanceOf(UnsatisfiedLinkError.class)
        .hasMessageContaining("no_such_function");
  }

  @Test
  void closingUnmaps() {
    long address;
    try (Reservations reservations = new Reservations()) {
      address = reservations.reservePreferablyBelow(32L << 30, 1 << 20);
      assertThat(address).isLessThan(32L << 30);
      assertThat(isMapped(address)).isTrue();
    }
    assertThat(isMapped(address)).isFalse();
    assertThat(Libc.errno()).isEqualTo(ENOMEM);
  }

  private static boolean isMapped(long page) {
    return (int) Libc.call(Libc.symbol("madvise"), page, VirtualMemory.PAGE_BYTES, 0) == 0;
  }

  @Test
  void aReleasedStackComesBackZeroed() {
    try (Reservations reservations = new Reservations()) {
      StackRegion region = new StackRegion(reservations);
      StackRegion.Stack first = region.allocate(100_000);
      assertThat(first.low()).isGreaterThan(region.base());
      assertThat(first.high() - first.low()).isGreaterThanOrEqualTo(100_000);
      assertThat(region.allocate(100_000).low()).isGreaterThanOrEqualTo(first.high());
      UNSAFE.putLong(first.low(), 7);
      region.release(first);
      assertThat(region.allocate(90_000).low()).isEqualTo(first.low());
      assertThat(UNSAFE.getLong(first.low())).isZero();
      assertThat(region.allocate(Long.MAX_VALUE)).isNull();
    }
  }

  @Test
  void idsStartAtOneAndAreRecycled() {
    IdTable<String> table = new IdTable<>();
    for (int id = 1; id <= 200; id++) {
      assertThat(table.add("entry " + id)).isEqualTo(id);
    }
    table.remove(70);
    assertThatThrownBy(() -> table.remove(70)).isInstanceOf(IllegalArgumentException.class);
    assertThat(table.add("again")).isEqualTo(70);
    assertThat(table.get(70)).isEqualTo("again");
    assertThat(table.get(200)).isEqualTo("entry 200");
  }
}
