package dev.mortise.core.natives.platform.foreign;

import dev.mortise.core.natives.DowncallStubs;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** {@code NativeEntryPoint}, {@code UpcallLinker}, {@code UpcallStubs} and their switch. */
public final class LinkerNatives {
  private final Vm vm;
  private final DowncallStubs downcalls;
  private final Map<Long, Upcall> upcalls = new ConcurrentHashMap<>();

  /** The guest thread whose downcall this host thread is in, for an upcall to continue on. */
  @SuppressWarnings("ThreadLocalUsage") // Each VM has its own.
  private final ThreadLocal<@Nullable JavaThread> caller = new ThreadLocal<>();

  public LinkerNatives(Vm vm) {
    this.vm = vm;
    downcalls = vm.part(DowncallStubs.class);
  }

  @Native
  public boolean isSupported0() {
    return true;
  }

  @Native
  public long makeDowncallStub(
      JavaThread self,
      @Oop long methodType,
      @Oop long abi,
      @Oop long argumentStorages,
      @Oop long resultStorages,
      boolean needsResultBuffer,
      int capturedState,
      boolean mayBlock) {
    GuestType type = GuestType.of(vm.objects(), methodType);
    List<Location> arguments = Location.ofAll(vm.objects(), argumentStorages);
    CallShape shape = CallShape.of(arguments, Location.ofAll(vm.objects(), resultStorages));
    try (Blocked _ = new Blocked(self)) {
      return downcalls.add(new Downcall(vm.model(), caller, type, arguments, shape, mayBlock));
    }
  }

  @Native
  public boolean freeDowncallStub0(long stub) {
    return downcalls.remove(stub);
  }

  @Native
  public long makeUpcallStub(
      @Oop long target,
      @Oop long abi,
      @Oop long registers,
      boolean needsResultBuffer,
      long resultBufferBytes) {
    GuestObjects objects = vm.objects();
    List<Location> arguments = Location.ofAll(objects, objects.get(registers, "argRegs"));
    List<Location> results = Location.ofAll(objects, objects.get(registers, "retRegs"));
    Upcall upcall = new Upcall(vm, caller, target, arguments, CallShape.of(arguments, results));
    long address = upcall.link();
    upcalls.put(address, upcall);
    return address;
  }

  @Native
  public boolean freeUpcallStub0(long address) {
    try (Upcall upcall = upcalls.remove(address)) {
      return upcall != null;
    }
  }
}
