package dev.mortise.core.verify;

import dev.mortise.core.error.GuestThrow;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Format checking (JVMS 4.8). Whatever passes can be read with no further check. */
public final class ClassFormat {
  private static final int MAGIC = 0xCAFEBABE;
  private static final int OLDEST_VERSION = 45;
  private static final int NEWEST_VERSION = Opcodes.V25;
  private static final int PREVIEW = 0xFFFF;
  private static final int MAX_PARAMETER_SLOTS = 255;

  private final Input in;
  private final int version;
  private final PoolFormat pool;
  private final AccessFlags rules;
  private final AttributeFormat attributes;

  private ClassFormat(Input in, int version) {
    this.in = in;
    this.version = version;
    pool = new PoolFormat(in, version);
    rules = new AccessFlags(version);
    attributes = new AttributeFormat(in, pool, version);
  }

  /**
   * Throws the guest's error unless the bytes are a class file of a supported version. Access flags
   * that the specification ignores or implies are corrected in place.
   *
   * @param name what the class is expected to be called, for messages
   */
  public static void check(byte[] bytes, @Nullable String name, boolean previewEnabled) {
    String shown = name == null ? "<Unknown>" : name;
    Input in = new Input(bytes, 0, shown);
    int magic = in.u4();
    int minor = in.u2();
    int major = in.u2();
    if (magic != MAGIC) {
      throw in.malformed("Incompatible magic value " + Integer.toUnsignedString(magic));
    }
    String refusal = versionRefusal(shown, major, minor, previewEnabled);
    if (refusal != null) {
      throw GuestThrow.of("java/lang/UnsupportedClassVersionError", refusal);
    }
    new ClassFormat(in, major).checkClass();
  }

  private static @Nullable String versionRefusal(
      String name, int major, int minor, boolean previewEnabled) {
    String version = "class file version " + major + "." + minor;
    String subject = name + " (" + version + ")";
    if (major < OLDEST_VERSION) {
      return subject + " was compiled with an invalid major version";
    }
    if (major > NEWEST_VERSION) {
      return name
          + " has been compiled by a more recent version of the Java Runtime ("
          + version
          + "), this version of the Java Runtime only recognizes class file versions up to "
          + NEWEST_VERSION
          + ".0";
    }
    if (major < Opcodes.V12 || minor == 0) {
      return null;
    }
    if (minor != PREVIEW) {
      return subject + " was compiled with an invalid non-zero minor version";
    }
    if (major != NEWEST_VERSION) {
      return subject
          + " was compiled with preview features that are unsupported. This version of the Java"
          + " Runtime only recognizes preview features for class file version "
          + NEWEST_VERSION
          + "."
          + PREVIEW;
    }
    return previewEnabled
        ? null
        : "Preview features are not enabled for "
            + subject
            + ". Try running with '--enable-preview'";
  }

  private void checkClass() {
    int flags = rules.completeForClass(in.u2());
    in.replaceU2(in.position() - 2, flags);
    String name = notArray(in.u2());
    in.nameClass(name);
    if (version >= Opcodes.V9 && (flags & Opcodes.ACC_MODULE) != 0) {
      throw GuestThrow.noClassDefinition(
          name + " is not a class because access_flag ACC_MODULE is set");
    }
    pool.checkEntries();
    if (!rules.suitClass(flags)) {
      throw illegalModifiers("class", name, flags);
    }
    boolean isInterface = Modifier.isInterface(flags);
    String parent = notArray(in.u2());
    in.require(
        !isInterface || parent.equals("java/lang/Object"),
        "Interfaces must have java.lang.Object as superclass");
    Set<String> seen = new HashSet<>();
    for (int left = in.u2(); left > 0; left--) {
      in.require(seen.add(notArray(in.u2())), "Duplicate interface name");
    }
    for (int left = in.u2(); left > 0; left--) {
      checkField(seen, isInterface);
    }
    for (int left = in.u2(); left > 0; left--) {
      checkMethod(seen, isInterface);
    }
    attributes.checkClass(flags);
    in.require(in.position() == in.bytes().length, "Extra bytes at the end");
  }

  private String notArray(int index) {
    String name = pool.className(index);
    in.require(!name.startsWith("["), "An array type where a class is needed");
    return name;
  }

  private void checkField(Set<String> seen, boolean inInterface) {
    int flags = in.u2();
    String name = pool.text(in.u2());
    String descriptor = pool.text(in.u2());
    pool.checkField(name, descriptor);
    if (!rules.suitField(flags, inInterface)) {
      throw illegalModifiers("field", name, flags);
    }
    checkUnique(seen, "field", name, descriptor);
    attributes.checkField(Modifier.isStatic(flags), descriptor);
  }

  private void checkMethod(Set<String> seen, boolean inInterface) {
    int start = in.position();
    int flags = in.u2();
    String name = pool.text(in.u2());
    String descriptor = pool.text(in.u2());
    int slots = pool.checkMethod(name, descriptor);
    if (name.equals("<clinit>")) {
      in.require(
          version < Opcodes.V1_7 || (Modifier.isStatic(flags) && slots == 0),
          "Method <clinit> is not static or has parameters");
      flags = Modifier.STATIC;
      in.replaceU2(start, flags);
    } else if (!rules.suitMethod(flags, name.equals("<init>"), inInterface)) {
      throw illegalModifiers("method", name, flags);
    }
    slots += Modifier.isStatic(flags) ? 0 : 1;
    in.require(slots <= MAX_PARAMETER_SLOTS, "Too many arguments in method signature");
    checkUnique(seen, "method", name, descriptor);
    attributes.checkMethod(!Modifier.isAbstract(flags) && !Modifier.isNative(flags), slots);
  }

  private void checkUnique(Set<String> seen, String kind, String name, String descriptor) {
    if (!seen.add(name + "." + descriptor)) {
      throw in.malformed(
          "Duplicate " + kind + " name \"" + name + "\" with signature \"" + descriptor + "\"");
    }
  }

  private GuestThrow illegalModifiers(String kind, String name, int flags) {
    return in.malformed(
        "Illegal modifiers 0x" + Integer.toHexString(flags) + " of " + kind + " " + name);
  }
}
