package dev.mortise.cli.trace;

import java.io.Closeable;
import java.io.IOException;

/** Where a trace goes. Calls come one at a time, in the order of the events. */
interface TraceSink extends Closeable {
  void event(TraceEvent event) throws IOException;

  /** From the event's time on, its thread was blocked on, holding or waiting on its object. */
  void span(TraceEvent start, long nanos) throws IOException;
}
