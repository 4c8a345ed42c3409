package dev.mortise.sync;

import dev.mortise.heap.Layouts;
import dev.mortise.heap.oop.Layout;
import java.util.ArrayList;
import java.util.List;

/** A strategy on an object layout. */
public record Setup(String lock, String header, String references) {
  /** Each strategy on the default layout, and on each other layout those that it affects. */
  public static List<Setup> all() {
    List<Setup> all = new ArrayList<>();
    SyncModule.builtInNames().forEach(lock -> all.add(new Setup(lock, "classic64", "direct")));
    all.add(new Setup("biased", "classic32", "direct"));
    all.add(new Setup("lock-stack", "classic32", "direct"));
    all.add(new Setup("lock-stack", "compact", "direct"));
    all.add(new Setup("heavyweight", "compact", "direct"));
    all.add(new Setup("biased", "classic64", "handle"));
    return all;
  }

  public Stage stage(int idleMonitorLimit) {
    Layout layout = Layouts.named(header, references);
    return new Stage(layout, new SyncModule(lock, false, idleMonitorLimit));
  }
}
