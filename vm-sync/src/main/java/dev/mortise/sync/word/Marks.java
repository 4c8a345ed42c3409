package dev.mortise.sync.word;

import dev.mortise.heap.oop.MarkFormat;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;

/** The mark words of objects. */
public record Marks(Words words, ObjectModel model) {
  /** Where the hash, the thread and the epoch lie in this VM's marks. */
  public MarkFormat format() {
    return model.layout().markFormat();
  }

  /** A plain read, for a fast path that confirms the value with an atomic or owns the word. */
  public long peek(@Oop long obj) {
    return words.get(model.markAddress(obj));
  }

  public long get(@Oop long obj) {
    return words.getVolatile(model.markAddress(obj));
  }

  public void setRelease(@Oop long obj, long mark) {
    words.setRelease(model.markAddress(obj), mark);
  }

  public boolean compareAndSet(@Oop long obj, long expected, long mark) {
    return words.compareAndSet(model.markAddress(obj), expected, mark);
  }
}
