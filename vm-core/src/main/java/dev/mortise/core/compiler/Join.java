package dev.mortise.core.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects paths that each bring one value, or none. */
final class Join {
  private final GraphBuilder builder;
  private final List<Path> paths = new ArrayList<>();
  private final List<Node> values = new ArrayList<>();

  Join(GraphBuilder builder) {
    this.builder = builder;
  }

  /** Takes the current path, if there is one. */
  void add(@Nullable Node value) {
    if (builder.isReachable()) {
      paths.add(builder.suspend());
      if (value != null) {
        values.add(value);
      }
    }
  }

  @Nullable Node finish() {
    builder.merge(paths);
    return values.isEmpty() ? null : builder.mergeValues(paths, values.toArray(new Node[0]));
  }
}
