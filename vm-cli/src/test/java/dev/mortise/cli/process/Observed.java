package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.tools.ToolProvider;

/**
 * The examples, and the programs that the tools' tests watch, compiled once with their variables.
 */
final class Observed {
  static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();

  private static final Supplier<Path> CLASSES = Suppliers.memoize(Observed::compile);

  private Observed() {}

  static List<Object> program(String main) {
    return List.of("-cp", CLASSES.get(), main);
  }

  private static Path compile() {
    Path classes = Packaged.BUILD.resolve("observed");
    List<String> arguments = new ArrayList<>(List.of("-g", "-proc:none", "-d", classes.toString()));
    for (String name : List.of("Ageing", "BulkRebias", "Deadlock", "LockLife", "SharedKlass")) {
      arguments.add(EXAMPLES.resolve(name + ".java").toString());
    }
    for (String name : List.of("Known", "Stuck", "Ledger")) {
      arguments.add("src/test/resources/tools/" + name + ".java");
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return classes;
  }
}
