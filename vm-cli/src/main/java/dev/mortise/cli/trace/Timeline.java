package dev.mortise.cli.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Map;
import java.util.WeakHashMap;

/** The Trace Event Format, which Perfetto opens: a track for each thread, times in microseconds. */
final class Timeline implements TraceSink {
  private final JsonGenerator json;
  private final Map<TracedThread, String> trackNames = new WeakHashMap<>();

  Timeline(Writer out) throws IOException {
    json = new JsonFactory().createGenerator(out);
    json.writeStartObject();
    json.writeNumberField("format", 1);
    json.writeStringField("displayTimeUnit", "ns");
    json.writeArrayFieldStart("traceEvents");
  }

  @Override
  public void event(TraceEvent event) throws IOException {
    begin("i", event);
    end(event);
  }

  @Override
  public void span(TraceEvent start, long nanos) throws IOException {
    begin("X", start);
    json.writeNumberField("dur", microseconds(nanos));
    end(start);
  }

  private void begin(String phase, TraceEvent event) throws IOException {
    TracedThread thread = event.thread();
    if (!thread.name.equals(trackNames.put(thread, thread.name))) {
      begin("M", "thread_name", thread);
      json.writeObjectFieldStart("args");
      json.writeStringField("name", thread.name);
      json.writeEndObject();
      json.writeEndObject();
    }
    begin(phase, (event.cause() + " " + event.object()).strip(), thread);
    json.writeNumberField("ts", microseconds(event.nanos()));
  }

  private void begin(String phase, String name, TracedThread thread) throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", phase);
    json.writeStringField("name", name);
    json.writeNumberField("pid", 1);
    json.writeNumberField("tid", thread.id);
  }

  /** Exact and with no exponent, so that rounding cannot push a slice out of the one around it. */
  private static BigDecimal microseconds(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }

  private void end(TraceEvent event) throws IOException {
    json.writeObjectFieldStart("args");
    json.writeStringField("site", event.site());
    json.writeStringField("detail", event.detail());
    json.writeEndObject();
    json.writeEndObject();
  }

  /** Jackson closes the array and the object that are still open. */
  @Override
  public void close() throws IOException {
    json.close();
  }
}
