package dev.mortise.core.natives.reflect;

import dev.mortise.core.natives.NativeLibrary;
import java.util.Map;

/** Lists the natives of this package. */
public final class ReflectionNatives implements NativeLibrary {
  @Override
  public Map<String, Class<?>> classes() {
    return Map.of(
        "java/lang/Class", ClassNatives.class,
        "java/lang/ClassLoader", AssertionDirectives.class,
        "java/lang/reflect/Array", ArrayNatives.class,
        "java/lang/reflect/Executable", MemberNatives.class,
        "java/lang/reflect/Field", MemberNatives.class,
        "jdk/internal/reflect/Reflection", CallerNatives.class,
        "jdk/internal/reflect/ConstantPool", ConstantPoolNatives.class,
        "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor", AccessorNatives.class,
        "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor",
            AccessorNatives.class);
  }
}
