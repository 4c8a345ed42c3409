package dev.mortise.core.explore;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.code.Probes;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Activation;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Makes steps of field and array accesses and of atomic operations, by breakpoints before them. */
final class AccessProbes implements Probes {
  private static final Set<String> ATOMIC_OWNERS =
      Set.of("java/lang/invoke/VarHandle", "jdk/internal/misc/Unsafe", "sun/misc/Unsafe");
  private static final List<String> ATTEMPTS = List.of("compareAnd", "weakCompareAnd", "getAndSet");

  /** Of the fields of Thread, only those through which threads watch each other. */
  private static final Set<String> THREAD_STATE = Set.of("interrupted", "eetop", "threadStatus");

  private record Access(Step step, Supplier<String> description) {}

  private final Vm vm;
  private final Scheduler scheduler;
  private final Map<Activation, Optional<Access>> accesses = new HashMap<>();

  AccessProbes(Vm vm, Scheduler scheduler) {
    this.vm = vm;
    this.scheduler = scheduler;
  }

  @Override
  public BitSet breakpoints(Method method) {
    BitSet breakpoints = new BitSet();
    JavaClass holder = method.holder();
    if (Scope.hasSteps(holder) || holder.equals(vm.core().thread)) {
      Bytecode code = method.bytecode();
      for (int bci = 0; bci < code.length(); bci = code.next(bci)) {
        breakpoints.set(bci, mayBeStep(holder, code, bci));
      }
    }
    return breakpoints;
  }

  private boolean mayBeStep(JavaClass holder, Bytecode code, int bci) {
    int opcode = code.u1(bci);
    if (isFieldAccess(opcode)) {
      String name = holder.pool().memberName(code.u2(bci + 1));
      if (holder.equals(vm.core().thread)) {
        return THREAD_STATE.contains(name);
      }
      Field own =
          ownerOf(holder, code.u2(bci + 1)).equals(holder.name())
              ? holder.findDeclaredField(name)
              : null;
      return own == null || isShared(holder, own);
    }
    if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKESTATIC) {
      return callStep(holder, code.u2(bci + 1)) != null;
    }
    return Scope.isProgram(holder)
        && ((opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
            || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE));
  }

  private static boolean isFieldAccess(int opcode) {
    return opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.PUTFIELD;
  }

  /** The concurrency classes are taken to guard their plain fields correctly. */
  private static boolean isShared(JavaClass accessor, Field field) {
    return field.isVolatile()
        || (!field.isFinal() && !accessor.name().startsWith("java/util/concurrent/"));
  }

  private static String ownerOf(JavaClass holder, int member) {
    return holder.pool().text(holder.pool().ownerIndex(member));
  }

  private static @Nullable Step callStep(JavaClass holder, int member) {
    String owner = ownerOf(holder, member);
    String name = holder.pool().memberName(member);
    if (owner.equals("java/lang/Thread") && name.equals("onSpinWait")) {
      return Step.YIELD;
    }
    if (!ATOMIC_OWNERS.contains(owner)) {
      return null;
    }
    if (ATTEMPTS.stream().anyMatch(name::startsWith)) {
      return Step.READ;
    }
    if (name.startsWith("getAnd")
        || name.startsWith("set")
        || name.startsWith("put")
        || name.equals("unpark")) {
      return Step.PROGRESS;
    }
    return name.startsWith("get") && !name.equals("getUnsafe") ? Step.READ : null;
  }

  @Override
  public void breakpointReached(JavaThread self) {
    Strand strand = scheduler.countingStrandOf(self);
    if (strand == null) {
      return;
    }
    Activation place = Activation.of(self, 1).getFirst();
    Optional<Access> access = accesses.get(place);
    if (access == null) {
      access = Optional.ofNullable(examine(self, place));
      accesses.put(place, access);
    }
    if (access.isPresent()) {
      scheduler.run().step(strand, access.get().step, access.get().description);
    }
  }

  private @Nullable Access examine(JavaThread self, Activation place) {
    JavaClass holder = place.method().holder();
    Bytecode code = place.method().bytecode();
    int opcode = code.u1(place.bci());
    if (opcode <= Opcodes.SASTORE) {
      // Reading on through an array is a scan rather than a spin.
      return new Access(
          Step.PROGRESS,
          () -> (opcode <= Opcodes.SALOAD ? "reads" : "writes") + " an array element");
    }
    int member = code.u2(place.bci() + 1);
    String where =
        Scope.isProgram(holder)
            ? ""
            : " in " + Trace.shortName(holder.name()) + "." + place.method().name();
    if (!isFieldAccess(opcode)) {
      return new Access(
          Objects.requireNonNull(callStep(holder, member)),
          () -> "calls " + holder.pool().memberName(member) + where);
    }
    Field field;
    try {
      field = vm.resolver().field(self, holder, member);
    } catch (GuestThrow unresolved) {
      // The instruction is about to throw the same.
      self.takePendingException();
      return null;
    }
    boolean writes = opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
    String name =
        (where.isEmpty() ? Trace.shortName(field.holder().name()) + "." : "") + field.name();
    return isShared(holder, field)
        ? new Access(
            writes ? Step.PROGRESS : Step.READ,
            () -> (writes ? "writes " : "reads ") + name + where)
        : null;
  }
}
