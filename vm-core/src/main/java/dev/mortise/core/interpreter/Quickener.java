package dev.mortise.core.interpreter;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.ConstantLink;
import dev.mortise.core.code.FieldLink;
import dev.mortise.core.code.Kind;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.TypeLink;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.DynamicLinker;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.link.Resolver;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import java.lang.reflect.Modifier;
import org.objectweb.asm.Opcodes;

/** Resolves an instruction at its first execution, with the checks that JVMS 6.5 asks of each. */
public record Quickener(Vm vm) {
  /**
   * Fills in the instruction's link and returns its quick form. That replaces the instruction,
   * unless it needs a class that this thread is still initialising. The thread must be anchored.
   */
  public long resolve(JavaThread self, RegisterCode code, int pc) {
    long word = code.word(pc);
    JavaClass from = code.method.holder();
    Link link = code.links[pc];
    JavaClass toInitialize = null;
    switch (Word.op(word)) {
      case Op.GET_FIELD, Op.PUT_FIELD -> word = access(self, code.method, (FieldLink) link, word);
      case Op.STATICS -> {
        ConstantLink statics = (ConstantLink) link;
        toInitialize = field(self, from, statics.poolIndex, true).holder();
        statics.handle = toInitialize.mirrorHandle();
        word = Word.withOp(word, Op.LOAD_HANDLE);
      }
      case Op.LOAD_CONSTANT ->
          word =
              Word.withOp(
                  word, constant(self, from, (ConstantLink) link, code.kind(pc) == Kind.REFERENCE));
      case Op.NEW -> {
        Klass type = type(self, from, (TypeLink) link);
        if (!(type instanceof JavaClass concrete)
            || type.isInterface()
            || Modifier.isAbstract(type.accessFlags())) {
          throw GuestThrow.of("java/lang/InstantiationError", type.externalName());
        }
        if (concrete.equals(vm.core().classClass)) {
          throw GuestThrow.illegalAccess(type.externalName());
        }
        toInitialize = concrete;
        word = Word.withOp(word, Op.NEW_QUICK);
      }
      case Op.NEW_ARRAY -> {
        TypeLink array = (TypeLink) link;
        array.klass = vm.loaders().arrayOf(self, vm.resolver().klass(self, from, array.poolIndex));
        word = Word.withOp(word, Op.NEW_ARRAY_QUICK);
      }
      case Op.CHECK_CAST, Op.INSTANCE_OF -> {
        type(self, from, (TypeLink) link);
        word =
            Word.withOp(
                word, Word.op(word) == Op.CHECK_CAST ? Op.CHECK_CAST_QUICK : Op.INSTANCE_OF_QUICK);
      }
      case Op.INVOKE -> {
        CallLink call = (CallLink) link;
        word = Word.withOp(word, call(self, code, pc, call));
        toInitialize = call.method.isStatic() ? call.method.holder() : null;
      }
      default -> {
        // Another thread has quickened it.
        return word;
      }
    }
    if (toInitialize == null || vm.initializer().initialized(self, toInitialize).isInitialized()) {
      code.quicken(pc, word);
    }
    return word;
  }

  /** Whether an operation needs {@link #resolve} before it can run. */
  public static boolean isUnresolved(int op) {
    return switch (op) {
      case Op.GET_FIELD,
          Op.PUT_FIELD,
          Op.STATICS,
          Op.LOAD_CONSTANT,
          Op.NEW,
          Op.NEW_ARRAY,
          Op.CHECK_CAST,
          Op.INSTANCE_OF,
          Op.INVOKE ->
          true;
      default -> false;
    };
  }

  private Klass type(JavaThread self, JavaClass from, TypeLink link) {
    link.klass = vm.resolver().klass(self, from, link.poolIndex);
    return link.klass;
  }

  private int constant(JavaThread self, JavaClass from, ConstantLink link, boolean isReference) {
    link.handle = vm.dynamicLinker().constant(self, from, link.poolIndex);
    if (isReference) {
      return Op.LOAD_HANDLE;
    }
    link.bits = vm.objects().get(link.handle.oop(), "value");
    return Op.LOAD_BITS;
  }

  private Field field(JavaThread self, JavaClass from, int index, boolean isStatic) {
    Field field = vm.resolver().field(self, from, index);
    if (field.isStatic() != isStatic) {
      throw GuestThrow.incompatibleChange(
          "Expected " + (isStatic ? "static" : "non-static") + " field " + nameOf(from, index));
    }
    return field;
  }

  /** A field as its reference names it, which may be through a subclass. */
  private static String nameOf(JavaClass from, int index) {
    ConstantPool pool = from.pool();
    return pool.text(pool.ownerIndex(index)).replace('/', '.') + "." + pool.memberName(index);
  }

  private long access(JavaThread self, Method from, FieldLink link, long word) {
    Field field = field(self, from.holder(), link.poolIndex, link.isStatic);
    boolean put = Word.op(word) == Op.PUT_FIELD;
    if (put && field.isFinal()) {
      checkFinalUpdate(from, field, link.poolIndex);
    }
    link.field = field;
    int op =
        switch (field.type()) {
          case BOOLEAN -> put ? Op.PUT_BOOLEAN : Op.GET_BYTE;
          case BYTE -> put ? Op.PUT_BYTE : Op.GET_BYTE;
          case CHAR -> put ? Op.PUT_16 : Op.GET_CHAR;
          case SHORT -> put ? Op.PUT_16 : Op.GET_SHORT;
          case INT, FLOAT -> put ? Op.PUT_32 : Op.GET_32;
          case LONG, DOUBLE -> put ? Op.PUT_64 : Op.GET_64;
          case OBJECT, VOID -> put ? Op.PUT_REF : Op.GET_REF;
        };
    int volatileOp = put ? Op.PUT_VOLATILE : Op.GET_VOLATILE;
    return Word.withImmediate(
        Word.withOp(word, field.isVolatile() ? volatileOp : op), field.offset());
  }

  private static void checkFinalUpdate(Method from, Field field, int index) {
    String initializer = field.isStatic() ? "<clinit>" : "<init>";
    String update = "Update to " + (field.isStatic() ? "static" : "non-static") + " final field ";
    String place = null;
    if (!from.holder().equals(field.holder())) {
      place = "class (" + from.holder().externalName() + ") than the field's declaring class";
    } else if (from.holder().file().majorVersion() >= Opcodes.V9
        && !from.name().equals(initializer)) {
      place = "method (" + from.name() + ") than the initializer method " + initializer + " ";
    }
    if (place != null) {
      throw GuestThrow.illegalAccess(
          update + nameOf(from.holder(), index) + " attempted from a different " + place);
    }
  }

  /** Returns the quick operation. Racing threads write links that are as good as each other. */
  private int call(JavaThread self, RegisterCode code, int pc, CallLink link) {
    JavaClass from = code.method.holder();
    if (link.opcode == Opcodes.INVOKEDYNAMIC) {
      int site = code.method.index() << Character.SIZE | code.bci(pc);
      return linked(link, vm.dynamicLinker().callSite(self, from, link.poolIndex, site));
    }
    Method method = vm.resolver().invoked(self, from, link.poolIndex, link.opcode);
    if (method.isSignaturePolymorphic()) {
      if (!HandleLinkers.isPrimitive(method)) {
        return linked(link, vm.dynamicLinker().polymorphicCall(self, from, link.poolIndex, method));
      }
      method = vm.handleLinkers().specialize(method, from.pool().memberDescriptor(link.poolIndex));
    }
    Klass named = vm.resolver().klass(self, from, from.pool().ownerIndex(link.poolIndex));
    boolean special = link.opcode == Opcodes.INVOKESPECIAL;
    link.method = special ? Resolver.selectSpecial(from, named, method) : method;
    if (method.isStatic()) {
      return Op.INVOKE_STATIC;
    }
    // The verifier takes any reference for an interface, so such receivers are checked as they
    // come.
    if (special && from.isInterface() && !method.isConstructor()) {
      link.requiredInterface = from;
    } else if (link.opcode == Opcodes.INVOKEINTERFACE
        && (!named.equals(method.holder()) || method.isStaticallyBound())) {
      link.requiredInterface = (JavaClass) named;
    }
    boolean direct =
        link.requiredInterface == null
            && (special || method.isStaticallyBound() || method.isSignaturePolymorphic());
    return direct ? Op.INVOKE_DIRECT : Op.INVOKE_VIRTUAL;
  }

  private static int linked(CallLink link, DynamicLinker.Target target) {
    synchronized (link) {
      // The method and its appendix must come from the same linking.
      if (link.appendix == null) {
        link.method = target.invoker();
        link.appendix = target.appendix();
      }
    }
    return Op.INVOKE_LINKED;
  }
}
