package dev.mortise.cli.compare;

import com.google.common.collect.ImmutableMap;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.launch.Installation;
import dev.mortise.cli.launch.JavaCommand;
import dev.mortise.cli.launch.LaunchException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Mortise's strategies and HotSpot's locking modes, by name. */
final class Contenders {
  /** HotSpot's modes carry the names of the strategies that match them. */
  private static final ImmutableMap<String, String> HOST_MODES =
      ImmutableMap.of(
          Contender.HOTSPOT, "2", "hotspot-lightweight", "1", "hotspot-heavyweight", "0");

  private Contenders() {}

  /**
   * @param wanted the names that the user gave, or none for all the strategies
   * @param options supplies the VM options that every contender gets
   */
  static List<Contender> choose(
      Collection<String> strategies, List<String> wanted, boolean withHost, JavaCommand options) {
    Set<String> names = new LinkedHashSet<>(wanted.isEmpty() ? strategies : wanted);
    if (withHost) {
      names.addAll(HOST_MODES.keySet());
    }
    List<Contender> contenders = new ArrayList<>();
    for (String name : names) {
      String hostMode = HOST_MODES.get(name);
      if (hostMode == null && !strategies.contains(name)) {
        throw LaunchException.unknown("lock strategy", name, strategies);
      }
      List<String> command =
          new ArrayList<>(hostMode != null ? host(hostMode) : mortise(name, options));
      command.addAll(options.javaOptions());
      contenders.add(new Contender(name, hostMode != null, List.copyOf(command)));
    }
    return contenders;
  }

  private static List<String> host(String lockingMode) {
    String java = Installation.hostJdk().resolve("bin/java").toString();
    // Without the first flag, HotSpot says on standard output that the second is deprecated.
    return List.of(java, "-XX:-PrintWarnings", "-XX:LockingMode=" + lockingMode);
  }

  private static List<String> mortise(String strategy, JavaCommand options) {
    String script =
        Installation.startScript()
            .orElseThrow(() -> LaunchException.failure("start compare through ./mortise"));
    List<String> command = new ArrayList<>(List.of(script, "run", "--lock=" + strategy));
    command.addAll(options.ownOptions());
    return command;
  }
}
