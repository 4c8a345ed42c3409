package dev.mortise.cli.launch;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder that is deleted on closing. */
public final class ScratchFolder implements AutoCloseable {
  private final Path path;

  private ScratchFolder(Path path) {
    this.path = path;
  }

  public static ScratchFolder create() {
    try {
      return new ScratchFolder(Files.createTempDirectory("mortise-"));
    } catch (IOException e) {
      throw LaunchException.failure("cannot make a temporary folder: " + TextFiles.reason(e));
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public synchronized void close() {
    try {
      if (Files.exists(path)) {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      System.err.println("mortise: cannot delete " + path + ": " + TextFiles.reason(e));
    }
  }
}
