package dev.mortise.cli.trace;

import dev.mortise.cli.tool.Names;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** One line for each event, written at once so that a run that hangs has said all it knows. */
record TextTrace(Writer out) implements TraceSink {
  @Override
  public void event(TraceEvent event) throws IOException {
    String where = event.site().isEmpty() ? "" : " at " + event.site();
    String what = (event.cause() + " " + event.object()).strip();
    out.write(
        Names.printable(
            String.format(
                Locale.ROOT,
                "%10.3f ms [%s] %s%s: %s",
                event.nanos() / 1e6,
                event.thread().name,
                what,
                where,
                event.detail())));
    out.write('\n');
    out.flush();
  }

  @Override
  public void span(TraceEvent start, long nanos) {}

  @Override
  public void close() throws IOException {
    out.flush();
  }
}
