package dev.mortise.core.object;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.classfile.MemberInfo;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Fields that the VM adds to JDK classes, to find its own structures. Reflection hides them. */
public final class InjectedFields {
  public static final String KLASS_ID = "<klassId>";
  public static final String LOADER_DATA_ID = "<loaderDataId>";

  /** A method's key, or a field's offset. */
  public static final String TARGET = "<target>";

  private InjectedFields() {}

  /** The fields of a boot class: those that it declares, then any that are added. */
  public static List<MemberInfo> withInjected(ClassFile file) {
    return switch (file.name()) {
      case "java/lang/Class" -> plus(file, KLASS_ID, "I");
      case "java/lang/ClassLoader" -> plus(file, LOADER_DATA_ID, "I");
      case "java/lang/invoke/MemberName", "java/lang/invoke/ResolvedMethodName" ->
          plus(file, TARGET, "J");
      default -> file.fields();
    };
  }

  private static List<MemberInfo> plus(ClassFile file, String name, String descriptor) {
    List<MemberInfo> fields = new ArrayList<>(file.fields());
    // The class's own attributes stand in for the field's; they hold no field attribute.
    fields.add(new MemberInfo(Modifier.PRIVATE, name, descriptor, file.attributes()));
    return fields;
  }
}
