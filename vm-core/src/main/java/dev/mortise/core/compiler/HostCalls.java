package dev.mortise.core.compiler;

import dev.mortise.core.interpreter.Semantics;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.gc.Allocator;
import dev.mortise.heap.klass.KlassSpace;
import dev.mortise.heap.memory.Memory;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.safepoint.Mutator;
import dev.mortise.sync.locks.Locks;
import java.lang.invoke.VarHandle;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.objectweb.asm.Opcodes;

/** Everything in the VM that generated code names, apart from natives and raw memory. */
final class HostCalls {
  static final HostMember UNSAFE_INSTANCE =
      HostMember.of(Opcodes.GETSTATIC, Memory.class, "UNSAFE", Unsafe.class.descriptorString());
  static final HostMember STORE_STORE_FENCE =
      HostMember.of(Opcodes.INVOKESTATIC, VarHandle.class, "storeStoreFence", "()V");
  static final HostMember REMAINDER_UNSIGNED =
      function(Integer.class, "remainderUnsigned", "(II)I");
  static final HostMember COMPARE_UNSIGNED = function(Integer.class, "compareUnsigned", "(II)I");
  static final HostMember FLOAT_TO_BITS = function(Float.class, "floatToRawIntBits", "(F)I");
  static final HostMember BITS_TO_FLOAT = function(Float.class, "intBitsToFloat", "(I)F");
  static final HostMember DOUBLE_TO_BITS = function(Double.class, "doubleToRawLongBits", "(D)J");
  static final HostMember BITS_TO_DOUBLE = function(Double.class, "longBitsToDouble", "(J)D");

  static final HostMember HANDLE_OOP = HostMember.of(Opcodes.GETFIELD, Handle.class, "oop", "J");
  static final HostMember METHOD_ENTRY =
      HostMember.of(Opcodes.GETFIELD, Method.class, "entry", Entry.class.descriptorString());
  static final HostMember INVOKE = HostMember.method(Entry.class, "invoke");
  static final HostMember POLL_WORD = threadField(Opcodes.GETFIELD, "pollWord");
  static final HostMember TOP_RECORD = threadField(Opcodes.GETFIELD, "topRecord");
  static final HostMember THREAD_OBJECT = threadField(Opcodes.GETFIELD, "threadObject");
  static final HostMember PENDING = threadField(Opcodes.GETFIELD, "pendingException");
  static final HostMember SET_PENDING = threadField(Opcodes.PUTFIELD, "pendingException");
  static final HostMember SET_LOCK_SITE =
      HostMember.of(Opcodes.PUTFIELD, JavaThread.class, "lockSite", "I");
  static final HostMember RAISE = HostMember.method(JavaThread.class, "raise");
  static final HostMember POLL = HostMember.method(Mutator.class, "poll");

  static final HostMember BODY = HostMember.method(ObjectModel.class, "body");
  static final HostMember GET_REF = HostMember.method(ObjectModel.class, "getRef");
  static final HostMember PUT_REF = HostMember.method(ObjectModel.class, "putRef");
  static final HostMember GET_REF_VOLATILE = HostMember.method(ObjectModel.class, "getRefVolatile");
  static final HostMember PUT_REF_VOLATILE = HostMember.method(ObjectModel.class, "putRefVolatile");
  static final HostMember IS_SUBTYPE_QUICK = HostMember.method(KlassSpace.class, "isSubtypeQuick");
  static final HostMember IS_SUBTYPE = HostMember.method(Semantics.class, "isSubtype");
  static final HostMember NEEDS_FINALIZER = HostMember.method(Semantics.class, "needsFinalizer");
  static final HostMember TRY_NEW = HostMember.method(Allocator.class, "tryAllocateInstance");
  static final HostMember TRY_NEW_ARRAY =
      HostMember.of(
          Opcodes.INVOKEVIRTUAL,
          Allocator.class,
          "tryAllocateArray",
          "(" + Mutator.class.descriptorString() + "III)J");
  static final HostMember TRY_HASH = HostMember.method(Locks.class, "tryIdentityHash");

  static final HostMember NEW = support("newInstance");
  static final HostMember NEW_ARRAY = support("newArray");
  static final HostMember COPY = support("copy");
  static final HostMember CAN_STORE = support("canStore");
  static final HostMember BYTE_MASK = support("byteMask");
  static final HostMember MIRROR = support("mirror");
  static final HostMember STRIP_END = support("stripEnd");
  static final HostMember LINKED_ENTRY = HostMember.method(Dispatch.Linked.class, "entry");
  static final HostMember MIRRORED = HostMember.method(GuestObjects.class, "mirrored");
  static final HostMember INVOKE_ANY = support("invokeAny");
  static final HostMember SPILL = support("spill");
  static final HostMember RELOAD = support("reload");
  static final List<HostMember> PASS =
      List.of(support("pass1"), support("pass2"), support("pass3"), support("pass4"));

  static final HostMember ENTER_SLOWLY = HostMember.method(CompiledEntry.class, "enterSlowly");
  static final HostMember ANCHOR = HostMember.method(CompiledEntry.class, "anchor");
  static final HostMember LEAVE = HostMember.method(CompiledEntry.class, "leave");
  static final HostMember MAKE_PENDING = HostMember.method(CompiledEntry.class, "makePending");
  static final HostMember VIRTUAL_ENTRY = HostMember.method(Dispatch.Virtual.class, "entry");
  static final HostMember SELECTS = HostMember.method(Dispatch.Expected.class, "selects");
  static final HostMember CACHED_ENTRY = HostMember.method(Dispatch.Cached.class, "entry");
  static final HostMember IS_OUTDATED = HostMember.method(LateInstruction.class, "isOutdated");

  private HostCalls() {}

  static HostMember function(Class<?> owner, String name, String descriptor) {
    return HostMember.of(Opcodes.INVOKESTATIC, owner, name, descriptor);
  }

  private static HostMember threadField(int opcode, String name) {
    return HostMember.of(opcode, JavaThread.class, name, "J");
  }

  private static HostMember support(String name) {
    return HostMember.method(Support.class, name);
  }
}
