package dev.mortise.cli.run;

import dev.mortise.cli.launch.TextFiles;
import dev.mortise.cli.launch.ToolOptions;
import dev.mortise.cli.log.VmLog;
import dev.mortise.cli.profile.LockProfiler;
import dev.mortise.cli.profile.Profile;
import dev.mortise.cli.profile.ProfileText;
import dev.mortise.cli.tool.ClassFilter;
import dev.mortise.cli.tool.LockSites;
import dev.mortise.cli.tool.Tool;
import dev.mortise.cli.trace.LockTracer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Makes the tools that a command line asks for. A run without any never loads this class. */
final class Tools {
  private Tools() {}

  static List<Tool> of(ToolOptions options) {
    List<Tool> tools = new ArrayList<>();
    for (String topic : options.logTopics()) {
      tools.add(VmLog.of(topic));
    }
    LockSites sites = new LockSites();
    if (options.profile() || options.trace()) {
      tools.add(sites);
    }
    if (options.profile()) {
      tools.add(new LockProfiler(sites, readerFor(options.profileFile())));
    }
    if (options.trace()) {
      tools.add(
          new LockTracer(sites, ClassFilter.of(options.tracedClasses()), options.traceFile()));
    }
    return tools;
  }

  private static Consumer<Profile> readerFor(Optional<Path> wanted) {
    if (wanted.isEmpty()) {
      return profile -> System.err.print("\n" + ProfileText.render(profile));
    }
    Path file = wanted.get();
    try {
      Files.write(file, new byte[0]); // now, and not after a long run, is the time to fail
    } catch (IOException e) {
      throw TextFiles.cannotWrite(file, e);
    }
    return profile -> {
      try {
        profile.write(file);
      } catch (IOException e) {
        throw TextFiles.cannotWrite(file, e);
      }
    };
  }
}
