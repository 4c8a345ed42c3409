package dev.mortise.cli.inspect.view;

import dev.mortise.cli.tool.Table;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.Layouts;
import dev.mortise.sync.strategy.MarkField;

/** A mark word, bit by bit, as the VM's strategy reads it. */
public record MarkView(Vm vm) {
  public String brief(long mark) {
    return (width() == Long.SIZE ? "0x%016x" : "0x%08x").formatted(mark)
        + " "
        + vm.locks().describe(mark);
  }

  private int width() {
    return vm.model().layout().markFormat().bits();
  }

  public String bits(long mark) {
    Table table = new Table("rlll");
    table.add("bits", "field", "value", "binary");
    int next = width() - 1;
    for (MarkField field : vm.locks().strategy().fields(mark)) {
      int high = Long.SIZE - 1 - Long.numberOfLeadingZeros(field.mask());
      int low = Long.numberOfTrailingZeros(field.mask());
      if (high < next) {
        add(table, mark, "unused", next, high + 1);
      }
      add(table, mark, field.name(), high, low);
      next = low - 1;
    }
    return brief(mark)
        + ", under "
        + vm.options().lock()
        + (vm.options().header().equals(Layouts.DEFAULT_HEADER)
            ? ""
            : " with the " + vm.options().header() + " header")
        + "\n"
        + table;
  }

  private static void add(Table table, long mark, String name, int high, int low) {
    int width = high - low + 1;
    long value = (mark >>> low) & (-1L >>> (Long.SIZE - width));
    String binary = Long.toBinaryString(value);
    table.add(
        width == 1 ? "" + low : high + "-" + low,
        name,
        "0x" + Long.toHexString(value),
        "0".repeat(width - binary.length()) + binary);
  }
}
