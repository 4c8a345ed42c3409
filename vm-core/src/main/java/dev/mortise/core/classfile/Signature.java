package dev.mortise.core.classfile;

import dev.mortise.heap.oop.BasicType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/** A method descriptor, taken apart. */
public final class Signature {
  private final String descriptor;
  private final List<BasicType> parameters = new ArrayList<>(4);
  private final int resultStart;

  public Signature(String descriptor) {
    this.descriptor = descriptor;
    int at = 1;
    for (; descriptor.charAt(at) != ')'; at = endOfType(descriptor, at)) {
      parameters.add(BasicType.of(descriptor.charAt(at)));
    }
    resultStart = at + 1;
  }

  private static int endOfType(String descriptor, int start) {
    int at = start;
    while (descriptor.charAt(at) == '[') {
      at++;
    }
    return (descriptor.charAt(at) == 'L' ? descriptor.indexOf(';', at) : at) + 1;
  }

  /** The declared parameters, without a receiver. */
  public List<BasicType> parameters() {
    return parameters;
  }

  public BasicType result() {
    return BasicType.of(descriptor.charAt(resultStart));
  }

  public List<String> parameterDescriptors() {
    List<String> descriptors = new ArrayList<>(parameters.size());
    for (int at = 1; at < resultStart - 1; at = endOfType(descriptor, at)) {
      descriptors.add(descriptor.substring(at, endOfType(descriptor, at)));
    }
    return descriptors;
  }

  public String resultDescriptor() {
    return descriptor.substring(resultStart);
  }

  /** A method as error messages show it: {@code int pkg.Owner.name(long, java.lang.String)}. */
  public String show(String qualifiedName) {
    List<String> names = new ArrayList<>();
    for (String parameter : parameterDescriptors()) {
      names.add(sourceName(parameter));
    }
    return sourceName(resultDescriptor())
        + " "
        + qualifiedName
        + "("
        + String.join(", ", names)
        + ")";
  }

  /** A field descriptor as source code spells it: {@code java.lang.String[]}. */
  public static String sourceName(String descriptor) {
    return Type.getType(descriptor).getClassName();
  }
}
