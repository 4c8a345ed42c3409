package dev.mortise.core.compiler;

import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.safepoint.Mutator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Installs compiled code and frees it. Code that was replaced, evicted or unloaded is first
 * retired: no thread can enter it any more. Its shape goes when a collection finds it on no stack,
 * and the host then unloads its class.
 */
final class CodeCache {
  /** Stacks are searched only for this much retired code, or in a full collection. */
  private static final int SWEEP_AT = 64;

  private final Vm vm;
  private final int capacity;

  /** Oldest first. */
  private final Set<CompiledCode> installed = new LinkedHashSet<>();

  private final List<CompiledCode> retired = new ArrayList<>();
  private long bytes;

  CodeCache(Vm vm, int capacity) {
    this.vm = vm;
    this.capacity = capacity;
  }

  /** The oldest code makes room. If it is still hot, it is soon compiled again. */
  synchronized void install(CompiledEntry entry) {
    CompiledCode code = entry.code;
    CompiledEntry old = code.history.entrance(code.start, code.entersLoop).entry;
    if (old != null) {
      retire(old.code);
    }
    while (bytes + code.bytecodeBytes > capacity && !installed.isEmpty()) {
      discard(installed.iterator().next());
    }
    installed.add(code);
    bytes += code.bytecodeBytes;
    publish(code, entry);
    // Under this lock, so that whoever discards the code can ask for the next.
    code.history.entrance(code.start, code.entersLoop).requested = false;
  }

  /** False if the code is no longer installed. */
  synchronized boolean discard(CompiledCode code) {
    if (!installed.contains(code)) {
      return false;
    }
    code.history.heat = 0;
    retire(code);
    return true;
  }

  private static void publish(CompiledCode code, @Nullable CompiledEntry entry) {
    MethodHistory.Entrance entrance = code.history.entrance(code.start, code.entersLoop);
    entrance.entry = entry;
    entrance.backEdges = 0;
    if (!code.entersLoop) {
      Method method = code.history.code.method;
      method.entry = entry == null ? method.boundEntry() : entry;
      code.history.code.cells.admitCalls(entry == null);
    }
  }

  private void retire(CompiledCode code) {
    installed.remove(code);
    bytes -= code.bytecodeBytes;
    retired.add(code);
    publish(code, null);
  }

  synchronized void unload(Set<ClassLoaderData> dead) {
    for (CompiledCode code : List.copyOf(installed)) {
      if (dead.contains(code.history.code.method.holder().loaderData())) {
        retire(code);
      }
    }
  }

  /** World stopped. No poll comes between reading an entry and entering it. */
  synchronized void sweep(boolean thoroughly) {
    if (retired.size() < (thoroughly ? 1 : SWEEP_AT)) {
      return;
    }
    BitSet running = new BitSet();
    for (Mutator mutator : vm.safepoints().mutators()) {
      if (mutator instanceof JavaThread thread) {
        thread.collectShapes(running);
      }
    }
    for (Iterator<CompiledCode> codes = retired.iterator(); codes.hasNext(); ) {
      int shapeId = codes.next().shapeId;
      if (!running.get(shapeId)) {
        vm.shapes().remove(shapeId);
        codes.remove();
      }
    }
  }
}
