package dev.mortise.heap;

import dev.mortise.heap.gc.MarkKeeper;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.OopVisitor;
import java.util.ArrayList;
import java.util.List;

/** Stands in for the locks. A stack-locked mark is simply the address of its displaced mark. */
public final class TestMarks implements MarkKeeper {
  public final List<Handle> weak = new ArrayList<>();
  public final List<String> calls = new ArrayList<>();

  @Override
  public void beforeCollection(boolean full) {
    calls.add("before " + full);
  }

  @Override
  public long displacedMarkAddress(long mark) {
    return MarkWord.isStackLocked(mark) ? MarkWord.recordOffset(mark) : 0;
  }

  @Override
  public void sweep(OopVisitor survivors, boolean full) {
    calls.add("sweep " + full);
    weak.forEach(handle -> handle.visit(survivors));
  }

  @Override
  public void afterCollection(boolean full) {
    calls.add("after " + full);
  }
}
