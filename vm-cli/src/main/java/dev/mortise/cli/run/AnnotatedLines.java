package dev.mortise.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Supplier;

/** Ends each line that passes through with a note that is made at that moment. */
final class AnnotatedLines extends FilterOutputStream {
  private final Supplier<String> note;

  AnnotatedLines(OutputStream out, Supplier<String> note) {
    super(out);
    this.note = note;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    int unwritten = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        out.write(bytes, unwritten, i - unwritten);
        out.write((" " + note.get()).getBytes(UTF_8));
        unwritten = i;
      }
    }
    out.write(bytes, unwritten, offset + length - unwritten);
  }
}
