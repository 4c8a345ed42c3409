package dev.mortise.stress.kit;

import dev.mortise.heap.oop.Oops;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The owner and the queues of each lock that is held or wanted in a VM that has come to a stop. */
public final class LockDump {
  private LockDump() {}

  public static String of(StandaloneVm vm) {
    Map<Long, List<String>> roles = new TreeMap<>();
    LockRecords records = vm.parts().records();
    for (LockThread thread : vm.parts().threads().all()) {
      Map<Long, String> own = new HashMap<>();
      for (long record = thread.topRecord; record != 0; record = records.previous(record)) {
        own.put(records.object(record), "owner");
      }
      own.put(thread.blockedOn(), "entry queue");
      own.put(thread.waitingOn(), "wait set");
      own.remove(Oops.NULL);
      own.forEach(
          (obj, role) ->
              roles
                  .computeIfAbsent(obj, _ -> new ArrayList<>())
                  .add("  " + role + ": thread " + thread.index() + "\n"));
    }
    StringBuilder dump = new StringBuilder();
    roles.forEach(
        (obj, lines) -> {
          String mark = vm.locks().describe(vm.parts().marks().get(obj));
          dump.append("object 0x" + Long.toHexString(obj) + ", " + mark + "\n");
          dump.append(vm.locks().owner(obj) == null ? "  owner: nobody\n" : "");
          lines.forEach(dump::append);
        });
    return dump.toString();
  }
}
