package dev.mortise.core.link;

import dev.mortise.core.classfile.ConstantPool;
import dev.mortise.core.classfile.Signature;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Initializer;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.object.Strings;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import dev.mortise.heap.safepoint.HandleScope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Resolves loadable constants and dynamic call sites, by calling up into the JDK (JVMS 5.4.3.5-6).
 */
public final class DynamicLinker {
  /** What a dynamic call runs: a static method, with the appendix, if any, as one more argument. */
  public record Target(Method invoker, @Nullable Handle appendix) {}

  private static final String NATIVES = "java/lang/invoke/MethodHandleNatives";

  private final GuestObjects objects;
  private final Strings strings;
  private final ClassLoaders loaders;
  private final Initializer initializer;
  private final Resolver resolver;
  private final HandleLinkers linkers;
  private final Boxes boxes;

  public DynamicLinker(Strings strings, Resolver resolver, HandleLinkers linkers, Boxes boxes) {
    this.strings = strings;
    this.resolver = resolver;
    this.linkers = linkers;
    this.boxes = boxes;
    objects = boxes.objects();
    loaders = boxes.loaders();
    initializer = boxes.initializer();
  }

  /**
   * A loadable constant as an object: a primitive is boxed. The handle lives as long as the class.
   */
  public Handle constant(JavaThread self, JavaClass from, int index) {
    if (from.pool().tag(index) == ConstantPool.CLASS) {
      return resolver.klass(self, from, index).mirrorHandle();
    }
    return (Handle)
        resolver.constantOnce(
            self, from, index, () -> from.loaderData().keep(createConstant(self, from, index)));
  }

  private @Oop long createConstant(JavaThread self, JavaClass from, int index) {
    ConstantPool pool = from.pool();
    return switch (pool.tag(index)) {
      case ConstantPool.STRING -> strings.intern(self, pool.text(index));
      case ConstantPool.INTEGER -> boxes.box(self, BasicType.INT, pool.intBits(index));
      case ConstantPool.FLOAT -> boxes.box(self, BasicType.FLOAT, pool.intBits(index));
      case ConstantPool.LONG -> boxes.box(self, BasicType.LONG, pool.longBits(index));
      case ConstantPool.DOUBLE -> boxes.box(self, BasicType.DOUBLE, pool.longBits(index));
      case ConstantPool.METHOD_TYPE -> typeOf(self, from, pool.text(index)).oop();
      case ConstantPool.METHOD_HANDLE -> methodHandle(self, from, index);
      default -> bootstrap(self, from, index, null);
    };
  }

  /** Links one invokedynamic instruction; {@code site} tells it from the class's others. */
  public Target callSite(JavaThread self, JavaClass from, int index, int site) {
    return (Target)
        resolver.callSiteOnce(
            self,
            from,
            site,
            () -> {
              Handle appendix = self.handle(objects.newArray(self, BasicType.OBJECT, 1));
              return target(from, bootstrap(self, from, index, appendix), appendix);
            });
  }

  /** Links a call of {@code MethodHandle.invoke}, {@code invokeExact} or a VarHandle access. */
  public Target polymorphicCall(JavaThread self, JavaClass from, int index, Method declared) {
    try (HandleScope _ = self.handleScope()) {
      Method linkMethod = upcall(self, "linkMethod");
      Handle type = typeOf(self, from, from.pool().memberDescriptor(index));
      Handle name = self.handle(strings.intern(self, declared.name()));
      Handle appendix = self.handle(objects.newArray(self, BasicType.OBJECT, 1));
      long invoker =
          linkMethod.call(
              self,
              from.mirror(),
              Opcodes.H_INVOKEVIRTUAL,
              declared.holder().mirror(),
              name.oop(),
              type.oop(),
              appendix.oop());
      return target(from, invoker, appendix);
    }
  }

  private Target target(JavaClass from, @Oop long memberName, Handle appendixHolder) {
    Method invoker = linkers.targetOf(memberName);
    from.loaderData().dependOn(invoker.holder().loaderData());
    long appendix = objects.model().getElement(appendixHolder.oop(), 0);
    return new Target(invoker, appendix == Oops.NULL ? null : from.loaderData().keep(appendix));
  }

  /** Runs the bootstrap method of a call site, which has an appendix, or of a dynamic constant. */
  private @Oop long bootstrap(
      JavaThread self, JavaClass from, int index, @Nullable Handle appendix) {
    if (self.top > self.stackLimit()) {
      throw GuestThrow.stackOverflow();
    }
    ConstantPool pool = from.pool();
    Method link = upcall(self, appendix == null ? "linkDynamicConstant" : "linkCallSite");
    int number = pool.ownerIndex(index);
    Handle method = constant(self, from, from.file().bootstrapHandle(number));
    Handle type = typeOf(self, from, pool.memberDescriptor(index));
    Handle name = self.handle(strings.intern(self, pool.memberName(index)));
    int[] indexes = from.file().bootstrapArguments(number);
    long arguments;
    // A constant may depend on itself: a frame for each level ends that in a stack overflow.
    long fp = self.pushScratchFrame();
    try {
      arguments =
          objects.newArray(
              self,
              objects.core().arrayOf(BasicType.OBJECT),
              indexes.length,
              i -> constant(self, from, indexes[i]).oop());
    } finally {
      self.top = fp;
    }
    return appendix == null
        ? link.call(self, from.mirror(), method.oop(), name.oop(), type.oop(), arguments)
        : link.call(
            self, from.mirror(), method.oop(), name.oop(), type.oop(), arguments, appendix.oop());
  }

  private @Oop long methodHandle(JavaThread self, JavaClass from, int index) {
    ConstantPool pool = from.pool();
    int member = pool.handleMember(index);
    Method link = upcall(self, "linkMethodHandleConstant");
    Klass owner = resolver.klass(self, from, pool.ownerIndex(member));
    if (pool.handleKind(index) > Opcodes.H_PUTSTATIC) {
      // Otherwise the JDK would turn each failure into an IllegalAccessError or lose its message.
      resolver.invoked(self, from, member, Resolver.opcodeOfHandle(pool.handleKind(index)));
    }
    Handle type = typeOf(self, from, pool.memberDescriptor(member));
    long name = strings.intern(self, pool.memberName(member));
    return link.call(self, from.mirror(), pool.handleKind(index), owner.mirror(), name, type.oop());
  }

  /** The MethodType of a method descriptor, or the Class of a field descriptor. */
  private Handle typeOf(JavaThread self, JavaClass from, String descriptor) {
    if (descriptor.charAt(0) != '(') {
      return accessibleType(self, from, descriptor).mirrorHandle();
    }
    Method find = upcall(self, "findMethodHandleType");
    Signature signature = new Signature(descriptor);
    List<String> parameters = signature.parameterDescriptors();
    Klass result = accessibleType(self, from, signature.resultDescriptor());
    long types =
        objects.newArray(
            self,
            loaders.arrayOf(self, objects.core().classClass),
            parameters.size(),
            i -> accessibleType(self, from, parameters.get(i)).mirror());
    return self.handle(find.call(self, result.mirror(), types));
  }

  private Klass accessibleType(JavaThread self, JavaClass from, String descriptor) {
    Klass type = loaders.loadType(self, from.loader(), descriptor);
    AccessControl.checkClass(from, type);
    return type;
  }

  private Method upcall(JavaThread self, String name) {
    return initializer.initialized(self, loaders.bootClass(self, NATIVES)).method(name);
  }
}
