package dev.mortise.core.plugin;

import com.google.common.base.Throwables;
import com.google.inject.Binding;
import com.google.inject.Module;
import com.google.inject.multibindings.MapBinderBinding;
import com.google.inject.multibindings.MultibinderBinding;
import com.google.inject.multibindings.MultibindingsTargetVisitor;
import com.google.inject.multibindings.OptionalBinderBinding;
import com.google.inject.spi.DefaultBindingTargetVisitor;
import com.google.inject.spi.Element;
import com.google.inject.spi.Elements;
import com.google.inject.spi.Message;
import dev.mortise.heap.VmConfigurationException;
import dev.mortise.sync.SyncModule;
import dev.mortise.sync.strategy.LockStrategy;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;

/**
 * The Guice modules of some plug-in jars, found by {@link ServiceLoader}, and the strategies that
 * they add. Each jar has a class loader of its own, which follows its manifest's class path.
 */
public final class Plugins {
  private final List<Module> modules = new ArrayList<>();

  /** For each strategy, who defines it. */
  private final TreeMap<String, String> origins = new TreeMap<>();

  private Plugins() {}

  /**
   * Loads the jars, and tries each module.
   *
   * @throws VmConfigurationException if a jar is no plug-in, a module fails or a name is taken
   */
  public static Plugins load(List<Path> jars) {
    Plugins plugins = new Plugins();
    for (String name : SyncModule.builtInNames()) {
      plugins.origins.put(name, "Mortise");
    }
    for (Path jar : jars) {
      for (Module module : modulesIn(jar)) {
        plugins.add(jar, module);
      }
    }
    return plugins;
  }

  public List<Module> modules() {
    return List.copyOf(modules);
  }

  /** The built-in strategies and the added ones. */
  public SortedSet<String> lockNames() {
    return new TreeSet<>(origins.keySet());
  }

  /** One line for an injector that could not be made, or could not make a part. */
  public static VmConfigurationException refusal(Collection<Message> errors) {
    return new VmConfigurationException("a plug-in failed: " + reason(errors.iterator().next()));
  }

  private static String reason(Message error) {
    return error.getCause() == null
        ? error.getMessage().lines().findFirst().orElse("")
        : Throwables.getRootCause(error.getCause()).toString();
  }

  private static List<Module> modulesIn(Path jar) {
    List<Module> found = new ArrayList<>();
    try {
      if (!Files.isRegularFile(jar)) {
        throw fault(jar, "no such file");
      }
      new JarFile(jar.toFile()).close(); // a class loader would pass over a damaged jar in silence
      ClassLoader loader =
          new URLClassLoader(new URL[] {jar.toUri().toURL()}, Plugins.class.getClassLoader());
      ServiceLoader.load(Module.class, loader).forEach(found::add);
    } catch (IOException e) {
      throw fault(jar, "not a readable jar (" + e.getMessage() + ")");
    } catch (ServiceConfigurationError | LinkageError e) {
      throw fault(jar, e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause()));
    }
    if (found.isEmpty()) {
      throw fault(jar, "it names no module in META-INF/services/" + Module.class.getName());
    }
    return found;
  }

  private void add(Path jar, Module module) {
    String failed = "the module " + module.getClass().getName() + " failed: ";
    List<Element> elements;
    try {
      elements = Elements.getElements(module);
    } catch (LinkageError e) {
      throw fault(jar, failed + e);
    }
    Set<String> names = new TreeSet<>();
    for (Element element : elements) {
      if (element instanceof Message error) {
        throw fault(jar, failed + reason(error));
      } else if (element instanceof Binding<?> binding && names.isEmpty()) {
        for (String name : binding.acceptTargetVisitor(new StrategyNames(elements))) {
          String earlier = origins.putIfAbsent(name, jar.toString());
          if (earlier != null) {
            throw fault(jar, "the lock strategy '" + name + "' is already defined by " + earlier);
          }
          names.add(name);
        }
      }
    }
    modules.add(module);
  }

  private static VmConfigurationException fault(Path jar, String reason) {
    return new VmConfigurationException("plug-in " + jar + ": " + reason);
  }

  /** Finds the keys of the map of strategies, without building any strategy. */
  private static final class StrategyNames extends DefaultBindingTargetVisitor<Object, List<String>>
      implements MultibindingsTargetVisitor<Object, List<String>> {
    private final List<Element> elements;

    StrategyNames(List<Element> elements) {
      this.elements = elements;
    }

    @Override
    public List<String> visit(MapBinderBinding<?> map) {
      return map.getValueTypeLiteral().getRawType() == LockStrategy.class
          ? map.getEntries(elements).stream().map(entry -> String.valueOf(entry.getKey())).toList()
          : List.of();
    }

    @Override
    public List<String> visit(MultibinderBinding<?> set) {
      return List.of();
    }

    @Override
    public List<String> visit(OptionalBinderBinding<?> optional) {
      return List.of();
    }

    @Override
    protected List<String> visitOther(Binding<?> binding) {
      return List.of();
    }
  }
}
