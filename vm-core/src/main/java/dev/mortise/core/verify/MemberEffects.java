package dev.mortise.core.verify;

import dev.mortise.core.classfile.Bytecode;
import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.Signature;
import dev.mortise.heap.oop.BasicType;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** The effects of the instructions that name a field or a method. */
final class MemberEffects {
  private static final String BAD_ENTRY = "Illegal type at constant pool entry";
  private static final int MAX_ARGUMENT_SLOTS = 255;

  private final Hierarchy hierarchy;
  private final ConstantPool pool;
  private final Bytecode code;

  MemberEffects(Hierarchy hierarchy, Bytecode code) {
    this.hierarchy = hierarchy;
    this.code = code;
    pool = hierarchy.current().pool();
  }

  void accessField(State state, int opcode, int index) {
    Rejection.unless(hierarchy.tag(index) == ConstantPool.FIELD, BAD_ENTRY);
    Type owner = hierarchy.classEntry(pool.ownerIndex(index));
    boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
    Rejection.unless(isStatic || !owner.isArray(), "Expecting reference to class");
    String descriptor = pool.memberDescriptor(index);
    boolean writes = opcode == Opcodes.PUTSTATIC || opcode == Opcodes.PUTFIELD;
    if (writes) {
      state.pop(Type.of(descriptor));
    }
    if (!isStatic) {
      Type receiver = state.popReference();
      // A constructor may set the fields of its own class before it calls super().
      boolean early =
          writes
              && receiver.equals(Type.UNINITIALIZED_THIS)
              && owner.equals(hierarchy.currentType())
              && Hierarchy.declared(hierarchy.current(), pool.memberName(index), descriptor)
                  != null;
      state.push(early ? owner : receiver);
      checkProtected(state.pop(owner), owner, index);
    }
    if (!writes) {
      state.push(Type.of(descriptor));
    }
  }

  void invoke(State state, int opcode, int bci) {
    int index = code.u2(bci + 1);
    Rejection.unless(mayName(opcode, hierarchy.tag(index)), BAD_ENTRY);
    String name = pool.memberName(index);
    boolean constructs = opcode == Opcodes.INVOKESPECIAL && name.equals("<init>");
    Rejection.unless(constructs || !name.startsWith("<"), "Illegal call to internal method");
    Signature signature = new Signature(pool.memberDescriptor(index));
    int slots = opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKEDYNAMIC ? 0 : 1;
    List<String> parameters = signature.parameterDescriptors();
    for (int i = parameters.size() - 1; i >= 0; i--) {
      slots += state.pop(Type.of(parameters.get(i))).slots();
    }
    Rejection.unless(slots <= MAX_ARGUMENT_SLOTS, "Too many arguments in a call");
    if (opcode == Opcodes.INVOKEDYNAMIC) {
      Rejection.unless(
          code.u2(bci + 3) == 0, "Third and fourth operand bytes of invokedynamic must be zero");
    } else if (opcode == Opcodes.INVOKEINTERFACE) {
      Rejection.unless(
          code.u1(bci + 3) == slots && code.u1(bci + 4) == 0,
          "Inconsistent args count operand in invokeinterface");
      state.pop(ownerOf(index));
    } else if (constructs) {
      construct(state, index);
    } else if (opcode == Opcodes.INVOKESPECIAL) {
      checkSpecialOwner(index);
      state.pop(hierarchy.currentType());
    } else if (opcode == Opcodes.INVOKEVIRTUAL) {
      Type owner = ownerOf(index);
      checkProtected(state.pop(owner), owner, index);
    }
    if (signature.result() != BasicType.VOID) {
      state.push(Type.of(signature.resultDescriptor()));
    }
  }

  private boolean mayName(int opcode, int tag) {
    return switch (opcode) {
      case Opcodes.INVOKEVIRTUAL -> tag == ConstantPool.METHOD;
      case Opcodes.INVOKEINTERFACE -> tag == ConstantPool.INTERFACE_METHOD;
      case Opcodes.INVOKEDYNAMIC -> tag == ConstantPool.INVOKE_DYNAMIC;
      default ->
          tag == ConstantPool.METHOD
              || (tag == ConstantPool.INTERFACE_METHOD
                  && hierarchy.current().file().majorVersion() >= Opcodes.V1_8);
    };
  }

  private Type ownerOf(int index) {
    return hierarchy.classEntry(pool.ownerIndex(index));
  }

  private void checkSpecialOwner(int index) {
    Type owner = ownerOf(index);
    if (!owner.equals(hierarchy.currentType()) && !hierarchy.isDirectSupertype(owner)) {
      Rejection.unless(
          hierarchy.isAssignable(hierarchy.currentType(), owner),
          "Bad invokespecial instruction: current class isn't assignable to reference class.");
      Rejection.unless(
          hierarchy.tag(index) == ConstantPool.METHOD,
          "Bad invokespecial instruction: interface method to invoke is not in a direct"
              + " superinterface.");
    }
  }

  private void construct(State state, int index) {
    Type owner = ownerOf(index);
    Type receiver = state.popReference();
    Rejection.unless(
        receiver.kind() == Type.Kind.UNINITIALIZED, "Bad operand type when invoking <init>");
    if (receiver.equals(Type.UNINITIALIZED_THIS)) {
      Rejection.unless(
          owner.equals(hierarchy.currentType()) || hierarchy.isDirectSuperclass(owner),
          "Bad <init> method call");
      state.replace(receiver, hierarchy.currentType());
    } else {
      Rejection.unless(
          owner.equals(hierarchy.classEntry(code.u2(receiver.position() + 1))),
          "Call to wrong <init> method");
      checkProtected(owner, owner, index);
      state.replace(receiver, owner);
    }
  }

  private void checkProtected(Type receiver, Type owner, int index) {
    Type current = hierarchy.currentType();
    if (receiver.equals(current) || hierarchy.superclass(owner) == null) {
      return;
    }
    String name = pool.memberName(index);
    if (hierarchy.isProtectedElsewhere(owner, name, pool.memberDescriptor(index))) {
      for (Type actual : receiver.alternatives()) {
        if (!(actual.isArray() && name.equals("clone"))
            && !hierarchy.isAssignable(actual, current)) {
          throw new Rejection("Bad access to protected data", actual, current);
        }
      }
    }
  }
}
