package dev.mortise.cli.log;

import ch.qos.logback.classic.Level;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Tool;
import dev.mortise.core.compiler.TieredCompilation;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the chosen topics, each to the logger of its name. Nothing else loads Logback. */
public final class VmLog {
  private VmLog() {}

  public static Tool of(String topic) {
    Logger log = LoggerFactory.getLogger("dev.mortise." + topic);
    ((ch.qos.logback.classic.Logger) log).setLevel(Level.INFO);
    return switch (topic) {
      case "gc" -> vm -> logCollections(vm, log);
      case "class" -> vm -> logClasses(vm, log);
      case "compile" ->
          vm ->
              vm.part(TieredCompilation.class).logTo(line -> log.info("{}", Names.printable(line)));
      case "lock" -> new LockLog(log);
      default -> throw new IllegalArgumentException(topic);
    };
  }

  private static void logCollections(Vm vm, Logger log) {
    vm.heap()
        .onCollection(
            pause ->
                log.info(
                    "{} collection ({}): {} KB -> {} KB in {} us",
                    pause.full() ? "full" : "young",
                    Names.of(pause.cause()),
                    pause.usedBytesBefore() / 1024,
                    pause.usedBytesAfter() / 1024,
                    TimeUnit.NANOSECONDS.toMicros(pause.nanos())));
  }

  private static void logClasses(Vm vm, Logger log) {
    Consumer<JavaClass> loaded =
        type -> log.info("loaded {} by {}", Names.printable(type.externalName()), type.loader());
    for (Klass primordial : vm.loaderGraph().boot().klasses()) {
      if (primordial instanceof JavaClass type) {
        loaded.accept(type);
      }
    }
    vm.loaders().definer().onDefinition(loaded);
    vm.loaderGraph()
        .onUnload(
            dead ->
                dead.klasses()
                    .forEach(
                        klass -> log.info("unloaded {}", Names.printable(klass.externalName()))));
  }
}
