package dev.mortise.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The Mortise that this build has just packaged, installed as the launcher would install it. */
final class Packaged {
  static final Path BUILD = Path.of("target").toAbsolutePath();

  private static final Supplier<Path> SCRIPT = Suppliers.memoize(Packaged::install);

  private Packaged() {}

  static Command mortise(Object... arguments) {
    return withOwnCache(SCRIPT.get()).with(arguments);
  }

  /** A shell script, in which {@code $0} is the {@code mortise} command. */
  static Command viaShell(String script) {
    return withOwnCache("sh", "-c", script, SCRIPT.get());
  }

  private static Command withOwnCache(Object... words) {
    return Command.of(words).environment("XDG_CACHE_HOME", BUILD.resolve("cache"));
  }

  private static Path install() {
    Outcome outcome =
        withOwnCache(
                "../bin/make-image",
                System.getProperty("java.home"),
                BUILD,
                BUILD.resolve("images"))
            .run();
    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    return Path.of(outcome.out().strip(), "mortise");
  }
}
