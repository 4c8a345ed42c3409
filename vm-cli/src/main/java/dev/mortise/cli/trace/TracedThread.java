package dev.mortise.cli.trace;

import dev.mortise.cli.tool.Site;
import dev.mortise.sync.event.LockOperation;
import java.util.HashMap;
import java.util.Map;

/** What one thread is doing to a lock. Only that thread uses it. */
final class TracedThread {
  record Hold(Site site, long since, String object) {}

  final long id;
  String name;
  LockOperation operation = LockOperation.ENTER;

  /** Where the operation was asked for; for an exit, where the lock was taken. */
  Site site = Site.VM;

  long since;
  boolean contended;

  /** The traced locks that it holds, by the address of their lock record. */
  final Map<Long, Hold> holds = new HashMap<>();

  TracedThread(Thread carrier) {
    id = carrier.threadId();
    name = carrier.getName();
  }
}
