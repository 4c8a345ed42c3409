package dev.mortise.cli.compare;

import com.google.inject.Module;
import com.google.inject.ProvisionException;
import dev.mortise.cli.compare.result.Configuration;
import dev.mortise.cli.launch.LaunchException;
import dev.mortise.core.options.VmOptions;
import dev.mortise.core.plugin.Plugins;
import dev.mortise.heap.Layouts;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.heap.oop.Layout;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.standalone.StandaloneVm;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import picocli.CommandLine.Option;

/** The axes of a comparison other than the strategy: header, kind of reference and collector. */
final class ModelAxes {
  @Option(
      names = {"--headers", "--header"},
      split = ",",
      paramLabel = "HEADER",
      completionCandidates = Headers.class,
      description = "Run each strategy with each of these: ${COMPLETION-CANDIDATES}.")
  private Set<String> headers = new LinkedHashSet<>();

  @Option(
      names = "--references",
      split = ",",
      paramLabel = "KIND",
      completionCandidates = References.class,
      description = "And with each of these: ${COMPLETION-CANDIDATES}.")
  private Set<String> references = new LinkedHashSet<>();

  @Option(
      names = "--gc",
      split = ",",
      paramLabel = "NAME",
      description = "And with each of these collectors: generational, semispace.")
  private Set<String> collectors = new LinkedHashSet<>();

  /** Every combination. An axis that was not given has the one value that the options have. */
  List<Configuration> configurationsOf(String lock, VmOptions options) {
    List<Configuration> all = new ArrayList<>();
    for (String header : orElse(headers, options.header())) {
      for (String kind : orElse(references, options.references())) {
        requireOneOf(Layouts.HEADERS, header, "object header");
        requireOneOf(Layouts.REFERENCES, kind, "kind of reference");
        for (String collector : orElse(collectors, options.collector())) {
          all.add(new Configuration(lock, header, kind, collector));
        }
      }
    }
    return all;
  }

  private static Set<String> orElse(Set<String> given, String otherwise) {
    return given.isEmpty() ? Set.of(otherwise) : given;
  }

  private static void requireOneOf(List<String> names, String name, String what) {
    if (!names.contains(name)) {
      throw LaunchException.unknown(what, name, names);
    }
  }

  /** The strategy, and then the value on each axis that has several: {@code biased/wide}. */
  String nameOf(Configuration configuration) {
    StringJoiner name = new StringJoiner("/").add(configuration.lock());
    if (headers.size() > 1) {
      name.add(configuration.header());
    }
    if (references.size() > 1) {
      name.add(configuration.references());
    }
    if (collectors.size() > 1) {
      name.add(configuration.collector());
    }
    return name.toString();
  }

  /** Why no VM can run with this. Only a strategy can tell, so it is built on a small heap. */
  static Optional<String> refusalOf(Configuration configuration, Plugins plugins) {
    try {
      Layout layout = Layouts.named(configuration.header(), configuration.references());
      if (!layout.equals(Layout.Classic64.INSTANCE)) {
        List<Module> modules = new ArrayList<>(plugins.modules());
        modules.add(new SyncModule(configuration.lock(), false));
        new StandaloneVm(layout, modules.toArray(Module[]::new)).close();
      }
      return Optional.empty();
    } catch (VmConfigurationException refused) {
      return Optional.of(String.valueOf(refused.getMessage()));
    } catch (ProvisionException e) {
      if (e.getCause() instanceof VmConfigurationException refused) {
        return Optional.of(String.valueOf(refused.getMessage()));
      }
      throw Plugins.refusal(e.getErrorMessages());
    }
  }

  static final class Headers implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Layouts.HEADERS.iterator();
    }
  }

  static final class References implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Layouts.REFERENCES.iterator();
    }
  }
}
