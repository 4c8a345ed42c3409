package dev.mortise.heap.klass;

import static dev.mortise.heap.memory.Memory.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.Layouts;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.ObjectModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

/**
 * The host is the oracle: it is HotSpot 25 with the same object model. The build runs this once for
 * each header that HotSpot has too, and gives the host the matching flags.
 */
class FieldLayoutTest {
  private static final ObjectModel MODEL =
      new ObjectModel(
          Layouts.named(System.getProperty("header", Layouts.DEFAULT_HEADER), "direct"), 0, 0, 0);

  /** HotSpot adds fields of its own to these, which no class file shows. */
  private static final Set<String> WITH_INJECTED_FIELDS =
      Set.of(
          "java.lang.Class",
          "java.lang.ClassLoader",
          "java.lang.InternalError",
          "java.lang.Module",
          "java.lang.StackFrameInfo",
          "java.lang.String",
          "java.lang.Thread",
          "java.lang.invoke.CallSite",
          "java.lang.invoke.MemberName",
          "java.lang.invoke.ResolvedMethodName",
          "jdk.internal.event.Event",
          "jdk.internal.vm.StackChunk");

  private final Map<Class<?>, FieldLayout> layouts = new HashMap<>();
  private int fieldsCompared;

  @Example
  void javaBaseIsLaidOutAsHotSpotDoes() throws Exception {
    Path root = Path.of(URI.create("jrt:/java.base"));
    List<String> names;
    try (Stream<Path> files = Files.walk(root)) {
      names =
          files
              .map(file -> root.relativize(file).toString())
              .filter(file -> file.endsWith(".class") && !file.equals("module-info.class"))
              .map(file -> file.replace(".class", "").replace('/', '.'))
              .toList();
    }
    for (String name : names) {
      Class<?> type = Class.forName(name, false, null);
      if (!hasInjectedFields(type)) {
        compare(type, classFileOf(type));
      }
    }
    assertThat(fieldsCompared).isGreaterThan(20_000);
  }

  @Example
  void arraysAreLaidOutAsHotSpotDoes() {
    for (char element : "ZBCSIFJDL".toCharArray()) {
      BasicType type = BasicType.of(element);
      Class<?> array =
          (type == BasicType.OBJECT ? Object.class : Class.forPrimitiveName(type.javaName()))
              .arrayType();
      assertThat(MODEL.arrayBase(type)).as("%s", type).isEqualTo(UNSAFE.arrayBaseOffset(array));
      assertThat(MODEL.bytesOf(type)).as("%s", type).isEqualTo(UNSAFE.arrayIndexScale(array));
    }
  }

  /** Each string is one class of a chain, with a field for each letter; lower case is static. */
  @Property(seed = "2", tries = 300)
  void randomHierarchiesAreLaidOutAsHotSpotDoes(
      @ForAll @Size(min = 1, max = 5)
          List<
                  @StringLength(max = 7)
                  @Chars({'Z', 'B', 'C', 'S', 'I', 'F', 'J', 'D', 'L', 'b', 's', 'i', 'j', 'l'})
                  String>
              chain) {
    var loader =
        new ClassLoader() {
          Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
          }
        };
    Class<?> parent = Object.class;
    for (int depth = 0; depth < chain.size(); depth++) {
      byte[] bytes = classFile("C" + depth, parent, chain.get(depth));
      parent = loader.define(bytes);
      compare(parent, ClassFile.of().parse(bytes));
    }
  }

  private static byte[] classFile(String name, Class<?> parent, String fields) {
    return ClassFile.of()
        .build(
            ClassDesc.of(name),
            builder -> {
              builder.withSuperclass(ClassDesc.of(parent.getName()));
              for (int i = 0; i < fields.length(); i++) {
                char type = Character.toUpperCase(fields.charAt(i));
                builder.withField(
                    "f" + i,
                    ClassDesc.ofDescriptor(type == 'L' ? "[I" : String.valueOf(type)),
                    type == fields.charAt(i) ? 0 : ClassFile.ACC_STATIC);
              }
            });
  }

  private static boolean hasInjectedFields(Class<?> type) {
    return type != null
        && (WITH_INJECTED_FIELDS.contains(type.getName())
            || hasInjectedFields(type.getSuperclass()));
  }

  private FieldLayout compare(Class<?> type, ClassModel file) {
    Class<?> parent = type.getSuperclass();
    FieldLayout inherited = layouts.get(parent);
    if (parent != null && inherited == null) {
      inherited = compare(parent, classFileOf(parent));
    }
    List<String> groups = new ArrayList<>(List.of(""));
    List<FieldSpec> specs = new ArrayList<>();
    for (FieldModel field : file.fields()) {
      BasicType fieldType = BasicType.of(field.fieldType().charAt(0));
      specs.add(
          new FieldSpec(fieldType, field.flags().has(AccessFlag.STATIC), group(field, groups)));
    }
    FieldLayout layout = FieldLayout.of(MODEL, inherited, specs, group(file, groups) >= 0);
    for (int i = 0; i < specs.size(); i++) {
      String name = file.fields().get(i).fieldName().stringValue();
      long base = specs.get(i).isStatic() ? UNSAFE.objectFieldOffset(OneStatic.class, "field") : 0;
      assertThat(base + layout.offset(i))
          .as("%s.%s", type.getName(), name)
          .isEqualTo(UNSAFE.objectFieldOffset(type, name));
      fieldsCompared++;
    }
    layouts.put(type, layout);
    return layout;
  }

  private static int group(AttributedElement element, List<String> groups) {
    for (var attribute : element.findAttributes(Attributes.runtimeVisibleAnnotations())) {
      for (Annotation annotation : attribute.annotations()) {
        if (annotation.className().equalsString("Ljdk/internal/vm/annotation/Contended;")) {
          String name =
              annotation.elements().isEmpty()
                  ? ""
                  : ((AnnotationValue.OfString) annotation.elements().getFirst().value())
                      .stringValue();
          groups.add(name);
          return groups.indexOf(name);
        }
      }
    }
    return FieldSpec.NOT_CONTENDED;
  }

  private static ClassModel classFileOf(Class<?> type) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return ClassFile.of().parse(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Its field's offset is where the host's statics start. */
  static final class OneStatic {
    static Object field;

    private OneStatic() {}
  }
}
