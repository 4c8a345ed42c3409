package dev.mortise.cli.compare;

import com.google.common.collect.ImmutableMap;
import dev.mortise.cli.compare.result.Configuration;
import dev.mortise.cli.compare.result.Contender;
import dev.mortise.cli.launch.Installation;
import dev.mortise.cli.launch.JavaCommand;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.core.plugin.Plugins;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Mortise's strategies and HotSpot's locking modes, by name. */
final class Contenders {
  /** HotSpot's modes carry the names of the strategies that match them. */
  private static final ImmutableMap<String, String> HOST_MODES =
      ImmutableMap.of(
          Contender.HOTSPOT, "2", "hotspot-lightweight", "1", "hotspot-heavyweight", "0");

  private Contenders() {}

  /**
   * Leaves out, and says so, each strategy that cannot hold one of the object models.
   *
   * @param wanted the names that the user gave, or none for all the strategies
   * @param options supplies the VM options that every contender gets
   */
  static List<Contender> choose(
      List<String> wanted, boolean withHost, ModelAxes axes, JavaCommand options) {
    Plugins plugins = Plugins.load(options.plugins());
    Collection<String> strategies = plugins.lockNames();
    Set<String> names = new LinkedHashSet<>(wanted.isEmpty() ? strategies : wanted);
    if (withHost) {
      names.addAll(HOST_MODES.keySet());
    }
    List<Contender> contenders = new ArrayList<>();
    Set<String> refusals = new LinkedHashSet<>();
    for (String name : names) {
      String hostMode = HOST_MODES.get(name);
      if (hostMode != null) {
        contenders.add(host(name, hostMode, options));
      } else if (strategies.contains(name)) {
        for (Configuration each : axes.configurationsOf(name, options.vm().build())) {
          ModelAxes.refusalOf(each, plugins)
              .ifPresentOrElse(
                  refusals::add, () -> contenders.add(mortise(axes.nameOf(each), each, options)));
        }
      } else {
        throw LaunchException.unknown("lock strategy", name, strategies);
      }
    }
    if (!refusals.isEmpty() && contenders.stream().allMatch(Contender::isHost)) {
      throw LaunchException.usage(refusals.iterator().next());
    }
    refusals.forEach(refusal -> System.err.println("mortise: left out, because " + refusal));
    return contenders;
  }

  private static Contender host(String name, String lockingMode, JavaCommand options) {
    String java = Installation.hostJdk().resolve("bin/java").toString();
    // Without the first flag, HotSpot says on standard output that the second is deprecated.
    List<String> command =
        new ArrayList<>(List.of(java, "-XX:-PrintWarnings", "-XX:LockingMode=" + lockingMode));
    command.addAll(options.javaOptions());
    return new Contender(name, true, List.copyOf(command));
  }

  private static Contender mortise(String name, Configuration configuration, JavaCommand options) {
    String script =
        Installation.startScript()
            .orElseThrow(() -> LaunchException.failure("start compare through ./mortise"));
    List<String> command = new ArrayList<>(List.of(script, "run"));
    command.addAll(options.ownOptions());
    command.addAll(configuration.options());
    command.addAll(options.javaOptions());
    return new Contender(name, false, List.copyOf(command), Optional.of(configuration));
  }
}
