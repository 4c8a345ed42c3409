package dev.mortise.stress.model;

import dev.mortise.sync.standalone.StandaloneThread;
import java.util.List;

/**
 * A few threads and one object. Each role runs on a guest thread of its own.
 *
 * @param prologue what the first thread has done before the others start
 */
record Scenario(String name, Role prologue, List<Role> roles) {
  /** What one thread does. */
  interface Role {
    void play(World world, StandaloneThread self);
  }

  private static final Role NOTHING = (_, _) -> {};
  private static final Role LOCK = World::lockAndUnlock;

  /** Starting inside the lock saves the search a switch, and each one multiplies its size. */
  private static final Role ENTER = World::enter;

  private static final Role EXIT = World::exit;

  static final List<Scenario> ALL =
      List.of(
          new Scenario("EnterVersusEnter", NOTHING, List.of(LOCK, LOCK)),
          new Scenario("ExitVersusEnter", ENTER, List.of(EXIT, LOCK)),
          new Scenario("ReturnVersusEnter", LOCK, List.of(LOCK, LOCK)),
          new Scenario("ExitVersusHash", ENTER, List.of(EXIT, World::hash)),
          new Scenario("WaitVersusNotify", ENTER, List.of(World::awaitAndExit, World::signal)),
          new Scenario("DeflateVersusEnter", World::inflate, List.of(World::deflate, LOCK)),
          new Scenario("DeflateVersusHash", World::inflate, List.of(World::deflate, World::hash)),
          new Scenario("ExitVersusTwoEntrants", ENTER, List.of(EXIT, LOCK, LOCK)),
          new Scenario("CollectVersusTwoEntrants", LOCK, List.of(LOCK, LOCK, World::collect)),
          new Scenario(
              "NotifyVersusInterrupt",
              ENTER,
              List.of(World::awaitAndExit, World::signal, World::interruptFirst)));

  static Scenario named(String name) {
    return ALL.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
  }
}
