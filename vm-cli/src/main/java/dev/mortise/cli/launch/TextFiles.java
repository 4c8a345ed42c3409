package dev.mortise.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the text files that a command line names, and words their faults. */
public final class TextFiles {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private TextFiles() {}

  /** The file's text without its byte-order mark. The role names the file in an error. */
  static String read(Path file, String role) {
    try {
      String text = new String(Files.readAllBytes(file), UTF_8);
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    } catch (IOException e) {
      throw LaunchException.failure("cannot read the " + role + " " + file + ": " + reason(e));
    }
  }

  public static LaunchException cannotWrite(Path file, IOException fault) {
    return LaunchException.failure("cannot write " + file + ": " + reason(fault));
  }

  /** The cause in a few words; for the commonest faults the JDK's message is only a path. */
  public static String reason(IOException fault) {
    if (fault instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (fault instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (fault instanceof FileSystemException named && named.getReason() != null) {
      return named.getReason();
    }
    return String.valueOf(fault.getMessage());
  }

  /** Refuses, before the work is done, a file that its results could not be written to. */
  public static void checkWritable(@Nullable Path file) {
    if (file == null) {
      return;
    }
    Path folder = file.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(file) || !Files.isWritable(Files.exists(file) ? file : folder)) {
      throw LaunchException.failure("cannot write " + file);
    }
  }

  /** Writes a report. */
  public static void write(Path file, String text) {
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }
}
