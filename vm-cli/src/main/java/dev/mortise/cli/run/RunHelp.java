package dev.mortise.cli.run;

import dev.mortise.cli.launch.Installation;
import dev.mortise.core.options.VmOptions;
import java.util.Collection;

/** The texts that {@code run} prints about itself. */
final class RunHelp {
  private RunHelp() {}

  static String usage(Collection<String> locks) {
    return """
    Usage: mortise run [options] Main [arguments]
           mortise run [options] Main.java [arguments]
           mortise run [options] -jar app.jar [arguments]
           mortise run [options] -m module[/Main] [arguments]
    Runs a Java program, as java does.

    Mortise's options:
      --lock=NAME       The lock strategy (default: $MORTISE_LOCK, or else %s):
                          %s
      --plugin=JAR      Add the strategies, natives and listeners of a plug-in.
      --count-locks     Count lock events, and print the counts at exit. With
                          =each-line, add the counts so far to each line of output.
      --report=FILE     Write the program's time, and any counts, to FILE.
      --profile         Count every acquisition by its site, and print the hottest at exit.
                          With =FILE.json, write them all to that file.
      --trace-locks     Print each change of a mark word. With =FILE, write them there; a
                          FILE.json is a timeline for Perfetto.
      --trace-class=A,B Trace only the objects of these classes; * stands for any text.
      --log=A,B         Log these topics: gc, class, compile, lock.
      --header=NAME     The object header: classic64 (default), wide, classic32 or compact.
      --references=KIND direct (default), or handle.
      --gc=NAME         The collector: generational (default) or semispace.
      --gc-stress=N     Collect and verify the heap every N allocations.

    java's options:
      -cp PATH  -p PATH  -Dname=value  -ea  -da  -esa  -dsa  @argfile  -version
      -Xmx<size>  -Xms<size>  -Xss<size>  -Xint  -Xcomp  --source N  --enable-preview
      --add-modules  --add-exports  --add-opens  --add-reads  --enable-native-access
      -XX:+UseBiasedLocking  -XX:LockingMode=0|1|2  (these choose a strategy)
      -XX:+UseCompactObjectHeaders  -XX:-UseCompressedOops  (these choose a header)

    docs/command-line.md has the whole list, and the HotSpot flags that are ignored.
    """
        .formatted(VmOptions.DEFAULT_LOCK, String.join(", ", locks));
  }

  /** In the shape of {@code java -version}, or of {@code --version}, because tools parse both. */
  static String version(boolean traditional, String lock) {
    String release = System.getProperty("java.version");
    return (traditional ? "openjdk version \"" + release + "\" " : "openjdk " + release + " ")
        + System.getProperty("java.version.date")
        + "\n"
        + System.getProperty("java.runtime.name")
        + " (build "
        + Runtime.version()
        + ")"
        + "\nMortise VM for OpenJDK (build "
        + Installation.version()
        + ", "
        + lock
        + " locking)";
  }
}
