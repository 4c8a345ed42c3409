package dev.mortise.stress.model;

import java.util.concurrent.atomic.AtomicReference;
import java.util.Objects;
/** Lincheck's test class: it makes one of these for each interleaving, and calls it as actors. */
public final class Interleaving {
  /** Lincheck can pass nothing to a constructor. */
  static final AtomicReference<ModelCheck> CURRENT = new AtomicReference<>();

  private final World world;
  private final Scenario.Role[] roles;

  public Interleaving() {
    ModelCheck check = Objects.requireNonNull(CURRENT.get());
    world = check.nextWorld();
    roles = check.scenario().roles().toArray(Scenario.Role[]::new);
  }

  public void role(int thread) {
    world.play(thread, roles[thread]);
  }

  public void epilogue() {
    world.play(1, World::epilogue);
  }
}
