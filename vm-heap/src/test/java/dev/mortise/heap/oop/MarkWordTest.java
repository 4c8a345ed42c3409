package dev.mortise.heap.oop;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MarkWordTest {
  @Example
  void marksAreThoseOfHotSpot17() {
    assertThat(MarkWord.withHash(MarkWord.UNLOCKED, 0x63961c42)).isEqualTo(0x63961c4201L);
    assertThat(MarkWord.biased(0, 1, 0)).isEqualTo(0x105);
    assertThat(MarkWord.withAge(MarkWord.UNLOCKED, 1)).isEqualTo(0x9);
    assertThat(MarkWord.isStackLocked(MarkWord.INFLATING)).isFalse();
  }

  @Property(seed = "1", tries = 200)
  void fieldsDoNotDisturbEachOther(
      @ForAll @IntRange(min = 1) int number,
      @ForAll @IntRange(max = 3) int epoch,
      @ForAll @IntRange(max = 15) int age) {
    long hashed = MarkWord.withAge(MarkWord.withHash(MarkWord.UNLOCKED, number), age);
    assertThat(MarkWord.isUnlocked(hashed)).isTrue();
    assertThat(MarkWord.hash(hashed)).isEqualTo(number);
    long biased = MarkWord.biased(number, epoch, age);
    assertThat(MarkWord.isBiased(biased)).isTrue();
    assertThat(MarkWord.biasedThread(biased)).isEqualTo(number);
    assertThat(MarkWord.epoch(biased)).isEqualTo(epoch);
    assertThat(MarkWord.age(MarkWord.unbiased(biased))).isEqualTo(age);
    assertThat(MarkWord.monitorIndex(MarkWord.inflated(number))).isEqualTo(number);
  }
}
