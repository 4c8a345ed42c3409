package dev.mortise.cli.inspect.view;

import dev.mortise.cli.tool.ClassFilter;
import dev.mortise.cli.tool.Table;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.gc.Heap;
import dev.mortise.heap.gc.SpaceUsage;
import dev.mortise.heap.klass.Klass;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** The heap of a stopped VM. */
public record HeapView(Vm vm) {
  public String spaces() {
    Heap heap = vm.heap();
    Table table = new Table("lllr");
    table.add("space", "from", "to", "bytes");
    for (SpaceUsage space : heap.spaces()) {
      table.add(
          space.name(),
          "0x" + Long.toHexString(space.bottom()),
          "0x" + Long.toHexString(space.top()),
          space.top() - space.bottom());
    }
    return String.format(
        Locale.ROOT,
        "%,d bytes used of at most %,d, after %d young and %d full collections\n%s",
        heap.usedBytes(),
        heap.maxBytes(),
        heap.youngCollections(),
        heap.fullCollections(),
        table);
  }

  /** The reachable objects of the classes that pass the filter, the most bytes first. */
  public String histogram(ClassFilter filter, int limit) {
    Map<Klass, LongSummaryStatistics> sizes = new HashMap<>();
    vm.heap()
        .forEachReachable(
            object ->
                sizes
                    .computeIfAbsent(vm.klasses().of(object), _ -> new LongSummaryStatistics())
                    .accept(vm.heap().sizeOf(object)));
    Table table = new Table("rrl");
    table.add("instances", "bytes", "class");
    sizes.entrySet().stream()
        .filter(entry -> filter.accepts(entry.getKey().externalName()))
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().getSum()))
        .limit(limit)
        .forEach(
            entry ->
                table.add(entry.getValue().getCount(), entry.getValue().getSum(), entry.getKey()));
    return table.toString();
  }
}
