package dev.mortise.cli.inspect;

import dev.mortise.cli.inspect.view.FrameView;
import dev.mortise.cli.inspect.view.Values;
import dev.mortise.cli.tool.ClassFilter;
import dev.mortise.core.code.FrameSlots;
import dev.mortise.core.code.Kind;
import dev.mortise.core.meta.Field;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.ObjArrayKlass;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the classes and objects that a user names, in a VM whose world is stopped. */
record Lookup(Vm vm) {
  private static final Pattern STEP = Pattern.compile("\\.([^.\\[]+)|\\[(\\d{1,9})]");

  static long hexadecimal(String text) {
    if (!text.matches("0[xX]\\p{XDigit}{1,16}")) {
      throw new Mistake("'" + text + "' is not 0x and up to 16 hexadecimal digits");
    }
    return Long.parseUnsignedLong(text.substring(2), 16);
  }

  Stream<Klass> loadedClasses() {
    return vm.loaderGraph().all().stream()
        .flatMap(data -> data.klasses().stream())
        .filter(klass -> !(klass instanceof PrimitiveKlass));
  }

  Klass klass(String name) {
    return findClass(name).orElseThrow(() -> new Mistake("no loaded class is named " + name));
  }

  /** A full name goes before a partial one, and a class of the program before one of the JDK. */
  private Optional<Klass> findClass(String name) {
    ClassFilter filter = ClassFilter.of(List.of(name.replace('$', '.')));
    ToIntFunction<Klass> rank =
        klass -> klass.externalName().equals(name) ? 0 : Loader.of(klass).isPrivileged() ? 2 : 1;
    List<Klass> matches =
        loadedClasses()
            .filter(klass -> filter.accepts(klass.externalName().replace('$', '.')))
            .sorted(Comparator.comparingInt(rank))
            .limit(2)
            .toList();
    if (matches.size() == 2
        && rank.applyAsInt(matches.getFirst()) > 0
        && rank.applyAsInt(matches.getFirst()) == rank.applyAsInt(matches.getLast())) {
      throw new Mistake(name + " may be " + matches.getFirst() + " or " + matches.getLast());
    }
    return matches.stream().findFirst();
  }

  /**
   * An address, a variable or {@code Class.field}, and then any {@code .field} and {@code [index]}.
   */
  @Oop
  long object(String path, Optional<FrameView> frame) {
    int end = path.split("[.\\[]", 2)[0].length();
    String first = path.substring(0, end);
    Optional<Long> start =
        first.startsWith("0x")
            ? Optional.of(reachable(hexadecimal(first)))
            : frame.flatMap(view -> variable(view, first));
    if (start.isPresent()) {
      return follow(start.get(), path.substring(end));
    }
    for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
      String name = path.substring(dot + 1).split("[.\\[]", 2)[0];
      Field field =
          findClass(path.substring(0, dot)).orElse(null) instanceof JavaClass type
              ? type.findDeclaredField(name)
              : null;
      if (field != null && field.isStatic()) {
        return follow(
            read(field.holder().mirror(), field), path.substring(dot + 1 + name.length()));
      }
    }
    throw new Mistake("no variable of this frame, and no static field, starts " + path);
  }

  /** The paths that go one field further than the last dot of this one. */
  Stream<String> continuations(String path, Optional<FrameView> frame) {
    String stem = path.substring(0, path.lastIndexOf('.'));
    try {
      return fieldsAfter(stem, frame)
          .filter(field -> field.type() == BasicType.OBJECT)
          .map(field -> stem + "." + field.name());
    } catch (Mistake leadsNowhere) {
      return Stream.empty();
    }
  }

  private Stream<Field> fieldsAfter(String stem, Optional<FrameView> frame) {
    try {
      return Values.instanceFields(vm.klasses().of(object(stem, frame))).stream();
    } catch (Mistake noObject) {
      return klass(stem) instanceof JavaClass type
          ? type.fields().stream().filter(Field::isStatic)
          : Stream.empty();
    }
  }

  private @Oop long reachable(long address) {
    boolean[] found = {false};
    vm.heap().forEachReachable(object -> found[0] |= object == address);
    if (!found[0]) {
      throw new Mistake("no reachable object is at 0x" + Long.toHexString(address));
    }
    return address;
  }

  private static Optional<Long> variable(FrameView frame, String name) {
    for (FrameSlots.Slot slot : frame.slots()) {
      if (slot.name().equals(name)) {
        if (slot.kind() != Kind.REFERENCE) {
          throw new Mistake(name + (slot.kind() == null ? " is dead here" : " is not a reference"));
        }
        return Optional.of(frame.valueOf(slot));
      }
    }
    return Optional.empty();
  }

  private @Oop long follow(@Oop long object, String steps) {
    if (object == Oops.NULL) {
      throw new Mistake("that is null");
    }
    if (steps.isEmpty()) {
      return object;
    }
    Matcher step = STEP.matcher(steps);
    if (!step.lookingAt()) {
      throw new Mistake("expected .field or [index] at " + steps);
    }
    long next =
        step.group(1) != null
            ? field(object, step.group(1))
            : element(object, Integer.parseInt(step.group(2)));
    return follow(next, steps.substring(step.end()));
  }

  private @Oop long field(@Oop long object, String name) {
    Klass klass = vm.klasses().of(object);
    return read(
        object,
        Values.instanceFields(klass).stream()
            .filter(field -> field.name().equals(name))
            .findFirst()
            .orElseThrow(() -> new Mistake(klass + " has no field " + name)));
  }

  private @Oop long read(@Oop long base, Field field) {
    if (field.type() != BasicType.OBJECT) {
      throw new Mistake(field.name() + " is not a reference");
    }
    return vm.objects().get(base, field);
  }

  private @Oop long element(@Oop long array, int index) {
    if (!(vm.klasses().of(array) instanceof ObjArrayKlass)
        || index >= vm.model().arrayLength(array)) {
      throw new Mistake("that " + vm.klasses().of(array) + " has no reference at [" + index + "]");
    }
    return vm.model().getElement(array, index);
  }
}
