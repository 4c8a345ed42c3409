package dev.mortise.core.natives.intrinsic;

import dev.mortise.core.natives.Native;

/**
 * Math's functions are the host's in both tiers. Their bytecode calls StrictMath, whose last bit
 * may differ from what HotSpot gives.
 */
public final class MathIntrinsics {
  private MathIntrinsics() {}

  @Native(leaf = true, intrinsic = true)
  public static double sqrt(double x) {
    return Math.sqrt(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double cbrt(double x) {
    return Math.cbrt(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double sin(double x) {
    return Math.sin(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double cos(double x) {
    return Math.cos(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double tan(double x) {
    return Math.tan(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double tanh(double x) {
    return Math.tanh(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double exp(double x) {
    return Math.exp(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double log(double x) {
    return Math.log(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double log10(double x) {
    return Math.log10(x);
  }

  @Native(leaf = true, intrinsic = true)
  public static double pow(double base, double exponent) {
    return Math.pow(base, exponent);
  }

  @Native(leaf = true, intrinsic = true)
  public static double fma(double a, double b, double c) {
    return Math.fma(a, b, c);
  }

  @Native(leaf = true, intrinsic = true)
  public static float fma(float a, float b, float c) {
    return Math.fma(a, b, c);
  }
}
