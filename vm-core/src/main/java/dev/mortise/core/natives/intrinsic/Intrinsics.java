package dev.mortise.core.natives.intrinsic;

import dev.mortise.core.natives.NativeLibrary;
import java.util.Map;

/** The library's intrinsics. */
public final class Intrinsics implements NativeLibrary {
  @Override
  public Map<String, Class<?>> classes() {
    return Map.of(
        "java/lang/Math", MathIntrinsics.class,
        "java/lang/StringCoding", StringIntrinsics.Coding.class,
        "java/lang/StringLatin1", StringIntrinsics.Latin1.class,
        "java/lang/StringUTF16", StringIntrinsics.Utf16.class,
        "java/math/BigInteger", BigIntegerIntrinsics.class,
        "java/util/Arrays", ArrayIntrinsics.Fill.class,
        "jdk/internal/util/ArraysSupport", ArrayIntrinsics.class);
  }
}
