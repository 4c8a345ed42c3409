package dev.mortise.cli.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.launch.TextFiles;
import dev.mortise.cli.tool.ClassFilter;
import dev.mortise.cli.tool.LockSites;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Site;
import dev.mortise.cli.tool.Tool;
import dev.mortise.cli.trace.TracedThread.Hold;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.gc.CollectionEvent;
import dev.mortise.heap.oop.MarkWord;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.event.LockOperation;
import dev.mortise.sync.event.RevocationCause;
import dev.mortise.sync.event.RevocationScope;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.word.Words;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reports each write that a strategy makes to a mark word, and the events that explain it. A write
 * and its report happen under one host lock, so the trace has the true order: each line's old mark
 * is the new mark of the line before, unless a collection came between.
 */
@SuppressWarnings("NullAway.Init")
public final class LockTracer implements Tool, LockListener {
  private final LockSites sites;
  private final ClassFilter filter;
  private final Optional<Path> file;
  private final Writer out;
  private final TraceSink sink;
  private final Map<Integer, Boolean> tracedKlasses = new ConcurrentHashMap<>();
  private final ThreadLocal<TracedThread> current =
      ThreadLocal.withInitial(() -> new TracedThread(Thread.currentThread()));
  private Vm vm;
  private Names names;
  private long origin;
  private volatile boolean running;
  private @Nullable IOException fault;

  /**
   * Writes a timeline to a file whose name ends in .json, and otherwise text; by default to
   * standard error.
   */
  public LockTracer(LockSites sites, ClassFilter filter, Optional<Path> file) {
    this.sites = sites;
    this.filter = filter;
    this.file = file;
    try {
      out =
          file.isPresent()
              ? Files.newBufferedWriter(file.get())
              : new OutputStreamWriter(System.err, UTF_8);
      sink =
          file.filter(path -> path.toString().endsWith(".json")).isPresent()
              ? new Timeline(out)
              : new TextTrace(out);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  @Override
  public void attach(Vm vm) {
    this.vm = vm;
    names = new Names(vm);
    vm.heap().onCollection(this::collected);
    vm.klasses().ids().beforeReuse(tracedKlasses::clear);
  }

  @Override
  public void start() {
    origin = System.nanoTime();
    running = true;
  }

  @Override
  public synchronized void finish() {
    running = false;
    try (Writer _ = file.isPresent() ? out : null) {
      sink.close();
    } catch (IOException e) {
      fault = e;
    }
    if (fault != null) {
      throw cannotWrite(fault);
    }
  }

  private LaunchException cannotWrite(IOException cause) {
    return TextFiles.cannotWrite(file.orElse(Path.of("the trace")), cause);
  }

  @Override
  public Words watchMarks(Words words) {
    return new WatchedWords(words, this::writeMark);
  }

  private boolean writeMark(long address, long mark, BooleanSupplier write) {
    long obj = vm.model().objectOfMark(address);
    if (!isTraced(obj)) {
      return write.getAsBoolean();
    }
    synchronized (this) {
      long before = vm.model().mark(obj);
      boolean written = write.getAsBoolean();
      if (written && before != mark) {
        String change = describe(before) + " -> " + describe(mark);
        if (MarkWord.isInflated(before)) {
          // Whoever needs monitors, or collects, deflates them: its own site has nothing to do with
          // it.
          emit(new TraceEvent(now(), current.get(), "deflate", nameOf(obj), "", change));
        } else {
          LockOperation operation = current.get().operation;
          emit(
              Names.of(operation == LockOperation.TRY_ENTER ? LockOperation.ENTER : operation),
              obj,
              change);
        }
      }
      return written;
    }
  }

  private String describe(long mark) {
    return vm.locks().describe(mark) + " 0x" + Long.toHexString(mark);
  }

  @Override
  public void starting(LockThread thread, @Oop long obj, LockOperation operation) {
    // Whatever the object's class: an enter may change another's mark, as on a full lock stack.
    if (!running) {
      return;
    }
    TracedThread traced = current.get();
    traced.name = names.ofThread(thread);
    traced.operation = operation;
    traced.since = now();
    traced.site =
        switch (operation) {
          case TRY_ENTER, ENTER -> sites.get(sites.ofEnter(thread));
          case WAIT, NOTIFY, HASH -> sites.get(sites.ofCaller(thread));
          case EXIT -> {
            Hold hold = traced.holds.get(vm.locks().records().newest(thread, obj, 0));
            yield hold == null ? Site.VM : hold.site();
          }
        };
  }

  @Override
  public void contended(LockThread thread, @Oop long obj) {
    if (isTraced(obj)) {
      current.get().contended = true;
      emit("contend", obj, "another thread held it");
    }
  }

  @Override
  public void entered(LockThread thread, @Oop long obj) {
    if (!isTraced(obj)) {
      return;
    }
    TracedThread traced = current.get();
    if (traced.contended) {
      traced.contended = false;
      span("blocked on", traced.since, nameOf(obj), traced.site);
    }
    traced.holds.put(thread.topRecord, new Hold(traced.site, now(), nameOf(obj)));
  }

  @Override
  public void exited(LockThread thread, long record) {
    Hold hold = current.get().holds.remove(record);
    if (hold != null) {
      span("holding", hold.since(), hold.object(), hold.site());
    }
  }

  @Override
  public void finished(LockThread thread, @Oop long obj, LockOperation operation) {
    if (operation == LockOperation.WAIT && isTraced(obj)) {
      span("waiting on", current.get().since, nameOf(obj), current.get().site);
    }
  }

  @Override
  public void inflated(LockThread thread, @Oop long obj, InflationCause cause) {
    if (isTraced(obj)) {
      emit("inflated", obj, "because of " + Names.of(cause));
    }
  }

  @Override
  public void revoked(
      LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {
    if (isTraced(obj)) {
      emit("revoke", obj, "because of " + Names.of(cause) + "; scope: " + Names.of(scope));
    }
  }

  private void collected(CollectionEvent event) {
    String cause = event.full() ? "full collection" : "young collection";
    emit(
        new TraceEvent(now(), current.get(), cause, "", "", "addresses and ages may have changed"));
  }

  private boolean isTraced(@Oop long obj) {
    return running
        && tracedKlasses.computeIfAbsent(
            vm.model().klassId(obj), id -> filter.accepts(vm.klasses().get(id).externalName()));
  }

  private String nameOf(@Oop long obj) {
    return names.ofClassOf(obj) + "@0x" + Long.toHexString(obj);
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private synchronized void emit(String cause, @Oop long obj, String detail) {
    TracedThread traced = current.get();
    emit(new TraceEvent(now(), traced, cause, nameOf(obj), traced.site.toString(), detail));
  }

  private void emit(TraceEvent event) {
    write(() -> sink.event(event));
  }

  private void span(String state, long since, String object, Site site) {
    long nanos = now() - since;
    write(
        () ->
            sink.span(
                new TraceEvent(since, current.get(), state, object, site.toString(), ""), nanos));
  }

  private interface Output {
    void write() throws IOException;
  }

  /** A fault must not unwind a lock protocol, so it ends the trace and is reported at the end. */
  private synchronized void write(Output output) {
    try {
      if (running) {
        output.write();
      }
    } catch (IOException e) {
      fault = e;
      running = false;
    }
  }
}
