package dev.mortise.core.verify;

/** The grammar of names and descriptors (JVMS 4.2 and 4.3). */
final class Names {
  static final int ILLEGAL = -1;
  private static final int MAX_DIMENSIONS = 255;

  private Names() {}

  static boolean isFieldName(String name) {
    return !name.isEmpty() && hasNone(name, ".;[/");
  }

  static boolean isMethodName(String name) {
    return name.equals("<init>")
        || name.equals("<clinit>")
        || (isFieldName(name) && hasNone(name, "<>"));
  }

  /** What a class entry may hold: a binary name, or an array's descriptor. */
  static boolean isClassOrArray(String name) {
    return name.startsWith("[") ? isFieldDescriptor(name) : isClassName(name);
  }

  private static boolean isClassName(String name) {
    return !name.isEmpty()
        && hasNone(name, ".;[")
        && !name.startsWith("/")
        && !name.endsWith("/")
        && !name.contains("//");
  }

  static boolean isFieldDescriptor(String descriptor) {
    return endOfType(descriptor, 0) == descriptor.length();
  }

  /** The local variables that a method's parameters fill, or {@link #ILLEGAL}. */
  static int parameterSlots(String descriptor) {
    if (!descriptor.startsWith("(")) {
      return ILLEGAL;
    }
    int slots = 0;
    int at = 1;
    while (!descriptor.startsWith(")", at)) {
      int end = endOfType(descriptor, at);
      if (end == ILLEGAL) {
        return ILLEGAL;
      }
      slots += descriptor.charAt(at) == 'J' || descriptor.charAt(at) == 'D' ? 2 : 1;
      at = end;
    }
    int end = descriptor.startsWith("V", at + 1) ? at + 2 : endOfType(descriptor, at + 1);
    return end == descriptor.length() ? slots : ILLEGAL;
  }

  private static int endOfType(String descriptor, int start) {
    int at = start;
    while (descriptor.startsWith("[", at)) {
      at++;
    }
    if (at == descriptor.length() || at - start > MAX_DIMENSIONS) {
      return ILLEGAL;
    }
    if (descriptor.charAt(at) != 'L') {
      return "ZBCSIJFD".indexOf(descriptor.charAt(at)) < 0 ? ILLEGAL : at + 1;
    }
    int end = descriptor.indexOf(';', at);
    return end > 0 && isClassName(descriptor.substring(at + 1, end)) ? end + 1 : ILLEGAL;
  }

  private static boolean hasNone(String text, String forbidden) {
    for (int i = 0; i < forbidden.length(); i++) {
      if (text.indexOf(forbidden.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }
}
