package dev.mortise.cli.dump;

import dev.mortise.cli.tool.Names;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.LockGraph;
import dev.mortise.core.runtime.StackFrame;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.core.thread.JvmtiThreadState;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import dev.mortise.sync.thread.ThreadStatus;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes threads and their locks as jstack does. The world must stay stopped meanwhile. */
public final class ThreadDump {
  /** Threads that are queued for one object. */
  private record Queues(List<JavaThread> entryList, List<JavaThread> waitSet) {
    Queues() {
      this(new ArrayList<>(), new ArrayList<>());
    }
  }

  private final Vm vm;
  private final Names names;
  private final LockGraph graph;

  public ThreadDump(Vm vm) {
    this.vm = vm;
    names = new Names(vm);
    graph = new LockGraph(vm);
  }

  public String all() {
    StringBuilder text = new StringBuilder();
    text.append(
            LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss")))
        .append("\nFull thread dump Mortise VM for OpenJDK (")
        .append(Runtime.version())
        .append(", ")
        .append(vm.options().lock())
        .append(" locking):\n\n");
    for (JavaThread thread : threads()) {
      text.append(heading(thread)).append(stack(thread)).append('\n');
    }
    return text.append("Monitors:\n")
        .append(monitors())
        .append('\n')
        .append(deadlocks())
        .toString();
  }

  /** The platform threads, and those of the virtual ones that hold or want a monitor. */
  public List<JavaThread> threads() {
    List<JavaThread> threads = vm.threads().all();
    threads.removeIf(
        thread ->
            !thread.isConstructed()
                || (thread.isVirtual()
                    && thread.topRecord == 0
                    && thread.blockedOn() == Oops.NULL));
    return threads;
  }

  private String heading(JavaThread thread) {
    GuestObjects objects = vm.objects();
    long holder = objects.get(thread.threadObject, "holder");
    String kind =
        thread.isVirtual()
            ? " virtual"
            : (objects.get(holder, "daemon") != 0 ? " daemon" : "")
                + " prio="
                + objects.get(holder, "priority");
    String activity =
        switch (statusOf(thread)) {
          case BLOCKED -> "waiting for monitor entry";
          case WAITING, TIMED_WAITING -> "in Object.wait()";
          case SLEEPING, PARKED, TIMED_PARKED -> "waiting on condition";
          case NEW, RUNNABLE, TERMINATED -> "runnable";
        };
    return String.format(
        Locale.ROOT,
        "%s #%d%s tid=0x%016x nid=%d %s\n   java.lang.Thread.State: %s\n",
        quoted(thread),
        objects.get(thread.threadObject, "tid"),
        kind,
        thread.stack().low(),
        thread.index(),
        activity,
        state(thread));
  }

  private ThreadStatus statusOf(JavaThread thread) {
    int state = graph.stateOf(thread);
    return Stream.of(ThreadStatus.values())
        .filter(status -> JvmtiThreadState.of(status) == state)
        .findFirst()
        .orElseThrow();
  }

  public String state(JavaThread thread) {
    ThreadStatus status = statusOf(thread);
    return switch (status) {
      case BLOCKED, WAITING, TIMED_WAITING -> status + " (on object monitor)";
      case SLEEPING -> "TIMED_WAITING (sleeping)";
      case PARKED -> "WAITING (parking)";
      case TIMED_PARKED -> "TIMED_WAITING (parking)";
      case NEW, RUNNABLE, TERMINATED -> status.name();
    };
  }

  private String stack(JavaThread thread) {
    StringBuilder text = new StringBuilder();
    String obstacle = obstacle(thread);
    for (StackFrame frame : StackFrame.of(thread)) {
      if (!frame.activation().method().isHidden()) {
        text.append("\tat ")
            .append(Names.printable(frame.activation().toString()))
            .append('\n')
            .append(obstacle);
        obstacle = "";
      }
      for (long record : frame.lockRecords()) {
        text.append("\t- locked ").append(object(vm.locks().records().object(record))).append('\n');
      }
    }
    return text.toString();
  }

  private String obstacle(JavaThread thread) {
    long obstacle = graph.obstacleOf(thread);
    if (obstacle == Oops.NULL) {
      return "";
    }
    String blocked =
        vm.locks().records().holds(thread, obstacle)
            ? "waiting to re-lock in wait()"
            : "waiting to lock";
    String how =
        thread.blockedOn() != Oops.NULL
            ? blocked
            : thread.waitingOn() != Oops.NULL ? "waiting on" : "parking to wait for ";
    return "\t- " + how + " " + object(obstacle) + "\n";
  }

  /**
   * Each object that is held or waited for: its mark, its owner, its entry list and its wait set.
   */
  public String monitors() {
    Map<Long, Queues> monitors = new LinkedHashMap<>();

    LockRecords records = vm.locks().records();

    for (JavaThread thread : threads()) {
      if (thread.blockedOn() != Oops.NULL) {
        monitors.computeIfAbsent(thread.blockedOn(), _ -> new Queues()).entryList().add(thread);
      } else if (thread.waitingOn() != Oops.NULL) {
        monitors.computeIfAbsent(thread.waitingOn(), _ -> new Queues()).waitSet().add(thread);
      }
      for (long record = thread.topRecord; record != 0; record = records.previous(record)) {
        monitors.putIfAbsent(records.object(record), new Queues());
      }
    }
    StringBuilder text = new StringBuilder();
    monitors.forEach(
        (obj, queues) -> {
          text.append(object(obj))
              .append(": ")
              .append(vm.locks().describe(vm.model().mark(obj)))
              .append('\n');
          LockThread owner = vm.locks().owner(obj);
          text.append("\towner: ").append(owner == null ? "none" : quoted(owner)).append('\n');
          text.append(queue("entry list", queues.entryList()))
              .append(queue("wait set", queues.waitSet()));
        });
    return text.toString();
  }

  private String queue(String name, List<JavaThread> threads) {
    return threads.isEmpty()
        ? ""
        : threads.stream()
            .map(this::quoted)
            .collect(Collectors.joining(", ", "\t" + name + ": ", "\n"));
  }

  /** Empty if there is none. */
  public String deadlocks() {
    List<List<JavaThread>> cycles = graph.cycles(true);
    StringBuilder text = new StringBuilder();
    for (List<JavaThread> cycle : cycles) {
      text.append("Found one Java-level deadlock:\n=============================\n");
      for (int i = 0; i < cycle.size(); i++) {
        JavaThread thread = cycle.get(i);
        long obstacle = graph.obstacleOf(thread);
        String wish =
            thread.blockedOn() != Oops.NULL
                ? "waiting to lock monitor 0x%016x (object 0x%016x, a %s)"
                    .formatted(vm.model().mark(obstacle), obstacle, classOf(obstacle))
                : "waiting for ownable synchronizer 0x%016x, (a %s)"
                    .formatted(obstacle, classOf(obstacle));
        text.append(quoted(thread))
            .append(":\n  ")
            .append(wish)
            .append(",\n  which is held by ")
            .append(quoted(cycle.get((i + 1) % cycle.size())))
            .append("\n\n");
      }
      text.append("Java stack information for the threads listed above:\n")
          .append("=".repeat(51))
          .append('\n');
      cycle.forEach(thread -> text.append(quoted(thread)).append(":\n").append(stack(thread)));
      text.append('\n');
    }
    if (!cycles.isEmpty()) {
      text.append("Found ")
          .append(cycles.size())
          .append(cycles.size() == 1 ? " deadlock.\n\n" : " deadlocks.\n\n");
    }
    return text.toString();
  }

  private String quoted(LockThread thread) {
    return '"' + Names.printable(names.ofThread(thread)) + '"';
  }

  private String object(@Oop long obj) {
    return "<0x%016x> (a %s)".formatted(obj, classOf(obj));
  }

  private String classOf(@Oop long obj) {
    return Names.printable(names.ofClassOf(obj));
  }
}
