package dev.mortise.cli.inspect.view;

import dev.mortise.cli.tool.Table;
import dev.mortise.core.runtime.Vm;
import dev.mortise.sync.strategy.MarkField;

/** A mark word, bit by bit, as the VM's strategy reads it. */
public record MarkView(Vm vm) {
  public String brief(long mark) {
    return "0x%016x %s".formatted(mark, vm.locks().describe(mark));
  }

  public String bits(long mark) {
    Table table = new Table("rlll");
    table.add("bits", "field", "value", "binary");
    int next = Long.SIZE - 1;
    for (MarkField field : vm.locks().strategy().fields(mark)) {
      int high = Long.SIZE - 1 - Long.numberOfLeadingZeros(field.mask());
      int low = Long.numberOfTrailingZeros(field.mask());
      if (high < next) {
        add(table, mark, "unused", next, high + 1);
      }
      add(table, mark, field.name(), high, low);
      next = low - 1;
    }
    return brief(mark) + ", under " + vm.options().lock() + "\n" + table;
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
