package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.interpreter.Semantics;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.heap.klass.ArrayKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Builds field and array accesses, type tests and allocations, with the checks that they need. */
final class ObjectOperations {
  private final Compilation compilation;
  private final GraphBuilder builder;
  private final Constants constants;
  private final ObjectModel model;
  private final Semantics semantics;
  private final Node allocator;
  private final IdentityHashMap<Field, Integer> fieldLocations = new IdentityHashMap<>();

  ObjectOperations(Compilation compilation, Semantics semantics) {
    this.compilation = compilation;
    this.semantics = semantics;
    builder = compilation.builder;
    constants = compilation.constants;
    model = compilation.vm.model();
    allocator = new Values.HostObject(compilation.vm.heap().allocator());
  }

  /** Notes the class of a value whose declared type has no subtypes. */
  Node declared(Node value, JavaClass from, String descriptor) {
    Klass type = loaded(from, descriptor);
    if (type != null && TypeTest.hasNoSubtypes(type)) {
      value.exactKlass = type;
    }
    return value;
  }

  private @Nullable Klass loaded(JavaClass from, String descriptor) {
    if (descriptor.charAt(0) == 'L') {
      return from.loader().find(descriptor.substring(1, descriptor.length() - 1));
    } else if (descriptor.length() == 2) {
      return compilation.vm.core().arrayOf(BasicType.of(descriptor.charAt(1)));
    }
    Klass component = descriptor.charAt(0) == '[' ? loaded(from, descriptor.substring(1)) : null;
    return component == null ? null : component.arrayKlass();
  }

  Node loadField(Node object, Field field) {
    builder.nonNull(object);
    if (isAlwaysRead(field)) {
      Access.Address address = new Access.Address(object, field.offset(), field.type());
      return builder.add(Access.load(address, Node.Effect.PINNED, field.isVolatile()));
    }
    Node known = object instanceof Constant holder ? constants.field(holder, field) : null;
    if (known == null && !field.isVolatile()) {
      known = builder.path().content(object, locationOf(field));
    }
    if (known != null && known.kind == Kind.of(field.type())) {
      return known;
    }
    Access.Address address = new Access.Address(object, field.offset(), field.type());
    Node value = add(Access.load(address, Node.Effect.READ, field.isVolatile()), locationOf(field));
    if (!field.isVolatile()) {
      builder.path().rememberContent(object, locationOf(field), value);
    }
    return declared(value, field.holder(), field.descriptor());
  }

  /** Whether a loop must see the field change, although it is not volatile. */
  private static boolean isAlwaysRead(Field field) {
    return switch (field.holder().name()) {
      // The collector writes these.
      case "java/lang/ref/Reference" -> true;
      // A closed arena is freed once each thread has polled.
      case "jdk/internal/foreign/MemorySessionImpl" -> field.name().equals("state");
      // MutableCallSite.syncAll leaves it to the VM to keep its promise.
      case "java/lang/invoke/CallSite" -> field.name().equals("target");
      default -> false;
    };
  }

  void storeField(Node object, Field field, Node value) {
    Access.Address address =
        new Access.Address(builder.nonNull(object), field.offset(), field.type());
    add(Access.store(address, value, Node.Effect.WRITE, field.isVolatile()), locationOf(field));
    boolean narrows = model.bytesOf(field.type()) < Integer.BYTES;
    if (!field.isVolatile() && !narrows) {
      builder.path().rememberContent(object, locationOf(field), value);
    }
  }

  private int locationOf(Field field) {
    fieldLocations.putIfAbsent(field, fieldLocations.size() + 1);
    return requireNonNull(fieldLocations.get(field));
  }

  private Node add(Access access, int location) {
    access.location = location;
    return builder.add(access);
  }

  Node klassId(Node object) {
    builder.nonNull(object);
    Klass exact = builder.path().exactKlass(object);
    return exact != null ? Constant.of(exact.id()) : header(object, Path.Topic.KLASS_ID);
  }

  Node length(Node array) {
    builder.nonNull(array);
    return array instanceof Constant known && known.exactKlass instanceof ArrayKlass
        ? constants.length(known)
        : header(array, Path.Topic.LENGTH);
  }

  private Node header(Node object, Path.Topic topic) {
    List<Object> known = builder.path().recall(object, topic);
    if (!known.isEmpty()) {
      return (Node) known.getFirst();
    }
    Access load =
        topic == Path.Topic.KLASS_ID
            ? Access.klassId(object)
            : Access.load(
                new Access.Address(object, model.lengthOffset(), BasicType.INT),
                Node.Effect.READ,
                false);
    Node value = add(load, Access.IMMUTABLE);
    builder.path().learn(object, topic, value);
    return value;
  }

  private Access.Address element(Node array, Node index, BasicType type) {
    if (!builder.path().recall(array, Path.Topic.VALID_INDEX).contains(index)
        && !Arithmetic.isRemainderBelow(index, length(array))) {
      builder.guard(Comparison.BELOW, index, length(array), ExitReason.RARE);
      builder.path().learn(array, Path.Topic.VALID_INDEX, index);
    }
    return new Access.Address(array, model.arrayBase(type), index, type);
  }

  /** Negative, so that it is no field's. The store of 16 bits serves both char and short. */
  static int elementLocation(BasicType type) {
    return -(type == BasicType.SHORT ? BasicType.CHAR : type).descriptor();
  }

  Node loadElement(Node array, Node index, BasicType type) {
    Access.Address address = element(array, index, type);
    Node known =
        array instanceof Constant holder && index instanceof Constant position
            ? constants.element(holder, (int) position.bits, type)
            : null;
    if (known != null) {
      return known;
    }
    Node value = add(Access.load(address, Node.Effect.READ, false), elementLocation(type));
    if (type == BasicType.OBJECT
        && builder.path().exactKlass(array) instanceof ArrayKlass klass
        && TypeTest.hasNoSubtypes(klass)) {
      value.exactKlass = klass.component();
    }
    return value;
  }

  void storeElement(Node array, Node index, BasicType type, Node value) {
    Access.Address address = element(array, index, type);
    Node stored = type == BasicType.BYTE ? byteFor(array, value) : value;
    if (type == BasicType.OBJECT) {
      checkStore(array, value);
    }
    add(Access.store(address, stored, Node.Effect.WRITE, false), elementLocation(type));
  }

  private Node byteFor(Node array, Node value) {
    if (value instanceof Constant constant && (constant.bits & ~1) == 0) {
      return value;
    }
    Node klassId = klassId(array);
    Node booleans = Constant.of(semantics.booleanArrayKlassId());
    Node mask =
        klassId instanceof Constant known
            ? Constant.of(Support.byteMask((int) known.bits, semantics.booleanArrayKlassId()))
            : builder.call(HostCalls.BYTE_MASK, Kind.INT, Node.Effect.PURE, klassId, booleans);
    return Arithmetic.build(builder, Opcodes.IAND, Kind.INT, value, mask);
  }

  private void checkStore(Node array, Node value) {
    if (builder.path().exactKlass(array) instanceof ArrayKlass klass) {
      cast(value, klass.component());
    } else if (!Constant.isZero(value)) {
      builder.guardNonZero(
          builder.call(
              HostCalls.CAN_STORE,
              Kind.INT,
              Node.Effect.READ,
              compilation.support,
              klassId(array),
              value),
          ExitReason.RARE);
    }
  }

  Node cast(Node object, Klass type) {
    builder.guardNonZero(typeTest(object, type, true), ExitReason.RARE);
    return object;
  }

  Node typeTest(Node object, Klass type, boolean acceptsNull) {
    if (Constant.isZero(object)) {
      return Constant.of(acceptsNull ? 1 : 0);
    }
    boolean nonNull = builder.path().isNonNull(object);
    Boolean known = isKnownInstance(object, type);
    return known != null && (nonNull || known == acceptsNull)
        ? Constant.of(known ? 1 : 0)
        : builder.add(new TypeTest(object, type, !nonNull, acceptsNull, semantics));
  }

  private @Nullable Boolean isKnownInstance(Node object, Klass type) {
    Klass exact = builder.path().exactKlass(object);
    if (exact != null) {
      return exact.isSubtypeOf(type);
    }
    for (Object supertype : builder.path().recall(object, Path.Topic.SUPERTYPE)) {
      if (((Klass) supertype).isSubtypeOf(type)) {
        return true;
      }
    }
    return type.id() == semantics.objectKlassId() ? true : null;
  }

  /** Leaves it to the interpreter to register an object that has a finalizer. */
  Node withoutFinalizer(Node object) {
    if (!(builder.path().exactKlass(object) instanceof JavaClass type) || type.hasFinalizer()) {
      Node test =
          builder.call(
              HostCalls.NEEDS_FINALIZER,
              Kind.INT,
              Node.Effect.PINNED,
              new Values.HostObject(semantics),
              object);
      builder.guardZero(test, ExitReason.RARE);
    }
    return object;
  }

  Node newInstance(JavaClass type) {
    Node id = Constant.of(type.id());
    Node bytes = Constant.of(type.instanceBytes());
    Node fast =
        builder.call(
            HostCalls.TRY_NEW,
            Kind.REFERENCE,
            Node.Effect.ORDERED,
            allocator,
            builder.self,
            id,
            bytes);
    return allocated(HostCalls.NEW, type, fast, compilation.support, builder.self, id);
  }

  Node newArray(ArrayKlass type, Node length) {
    Node id = Constant.of(type.id());
    Node bytes = Constant.of(model.bytesOf(type.elementType()));
    Node self = builder.self;
    Node fast =
        builder.call(
            HostCalls.TRY_NEW_ARRAY,
            Kind.REFERENCE,
            Node.Effect.ORDERED,
            allocator,
            self,
            id,
            bytes,
            length);
    Node array = allocated(HostCalls.NEW_ARRAY, type, fast, compilation.support, self, id, length);
    builder.path().learn(array, Path.Topic.LENGTH, length);
    return array;
  }

  private Node allocated(HostMember slowPath, Klass type, Node... inputs) {
    Node object =
        builder.addSafepoint(new SlowPath(slowPath, Kind.REFERENCE, Node.Effect.ORDERED, inputs));
    object.nonNull = true;
    object.exactKlass = type;
    return object;
  }
}
