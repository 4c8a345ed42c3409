package dev.mortise.cli.run;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * A guest's {@code java.home}: links to everything in the host JDK, except that {@code bin/java}
 * starts Mortise with the guest's strategy. So a program that forks "the same JVM" gets that.
 */
final class GuestJavaHome {
  private final Path hostJdk;
  private final String script;
  private final Path home;

  GuestJavaHome(Path cache, Path hostJdk, String startScript, String lock, List<Path> plugins) {
    this.hostJdk = hostJdk;
    StringBuilder run = new StringBuilder(" run");
    for (Path jar : plugins) {
      run.append(" --plugin=").append(quote(jar.toAbsolutePath().toString()));
    }
    script =
        "#!/bin/sh\nMORTISE_LOCK="
            + quote(lock)
            + " exec "
            + quote(startScript)
            + run
            + " \"$@\"\n";
    home = cache.resolve("homes").resolve(lock + "-" + fingerprint(hostJdk + script));
  }

  /** Mortise's folder in the user's cache, as the XDG base directory specification places it. */
  static Path userCache(Map<String, String> environment) {
    String configured = environment.getOrDefault("XDG_CACHE_HOME", "");
    String home = environment.getOrDefault("HOME", "");
    return configured.startsWith("/")
        ? Path.of(configured, "mortise")
        : Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".cache", "mortise");
  }

  /** The folder, which is made on first use. */
  Path path() {
    try {
      if (!isComplete()) {
        create();
      }
      return home;
    } catch (IOException e) {
      throw LaunchException.failure(
          "cannot make the guest's java.home "
              + home
              + ": "
              + TextFiles.reason(e)
              + "; set XDG_CACHE_HOME to a folder that you can write");
    }
  }

  private boolean isComplete() {
    return Files.isExecutable(home.resolve("bin/java")) && Files.exists(home.resolve("lib"));
  }

  /** Each step is atomic and repeatable, so VMs that start together can all take them. */
  private void create() throws IOException {
    Path bin = Files.createDirectories(home.resolve("bin"));
    linkEntries(hostJdk, home, "bin");
    linkEntries(hostJdk.resolve("bin"), bin, "java");
    Path draft = Files.createTempFile(bin, "java", ".new");
    Files.writeString(draft, script);
    Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.move(draft, bin.resolve("java"), StandardCopyOption.ATOMIC_MOVE);
  }

  private static void linkEntries(Path from, Path to, String except) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(from)) {
      for (Path entry : entries) {
        if (!entry.endsWith(except)) {
          link(to.resolve(from.relativize(entry)), entry);
        }
      }
    }
  }

  private static void link(Path link, Path target) throws IOException {
    try {
      Files.createSymbolicLink(link, target);
    } catch (FileAlreadyExistsException e) {
      // Another VM made the same link.
    }
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  /** Two cheap checksums; a message digest would load the security providers on every start. */
  private static String fingerprint(String text) {
    CRC32 checksum = new CRC32();
    checksum.update(text.getBytes(StandardCharsets.UTF_8));
    return Long.toHexString(checksum.getValue()) + Integer.toHexString(text.hashCode());
  }
}
