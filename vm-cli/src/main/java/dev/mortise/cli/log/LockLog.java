package dev.mortise.cli.log;

import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Tool;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.DeflationCause;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.event.RevocationCause;
import dev.mortise.sync.event.RevocationScope;
import dev.mortise.sync.thread.LockThread;
import org.slf4j.Logger;

/** Logs the rare lock events: those that change what kind of lock an object has. */
@SuppressWarnings("NullAway.Init")
final class LockLog implements Tool, LockListener {
  private final Logger log;
  private Names names;

  LockLog(Logger log) {
    this.log = log;
  }

  @Override
  public void attach(Vm vm) {
    names = new Names(vm);
  }

  @Override
  public void inflated(LockThread thread, @Oop long obj, InflationCause cause) {
    log.info(
        "{} to monitor {} ({})",
        sentence(thread, "inflated", obj),
        names.vm().locks().strategy().monitorIndex(obj, names.vm().model().mark(obj)),
        Names.of(cause));
  }

  @Override
  public void deflated(int monitorIndex, DeflationCause cause) {
    log.info("monitor {} deflated ({})", monitorIndex, Names.of(cause));
  }

  @Override
  public void revoked(
      LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {
    log.info(
        "{} ({}; scope: {})",
        sentence(thread, "revoked the bias of", obj),
        Names.of(cause),
        Names.of(scope));
  }

  private String sentence(LockThread thread, String verb, @Oop long obj) {
    return Names.printable(
        "\"" + names.ofThread(thread) + "\" " + verb + " a " + names.ofClassOf(obj));
  }
}
