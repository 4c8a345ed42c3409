package dev.mortise.stress.model;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Lincheck's test class: it makes one of these for each interleaving, and calls it as actors. */
public final class Interleaving {
  /** Lincheck can pass nothing to a constructor. */
  static final AtomicReference<ModelCheck> CURRENT = new AtomicReference<>();

  /** A record, which keeps Lincheck's walk out; {@link Instrumenter} takes its place. */
  private record Cast(World world, List<Scenario.Role> roles) {}

  private final Cast cast;

  public Interleaving() {
    ModelCheck check = Objects.requireNonNull(CURRENT.get());
    cast = new Cast(check.nextWorld(), check.scenario().roles());
  }

  public void role(int thread) {
    cast.world().play(thread, cast.roles().get(thread));
  }

  public void epilogue() {
    cast.world().play(1, World::epilogue);
  }
}
