package dev.mortise.core.natives.platform.posix;

/** The little that differs between Linux on x86-64 and on AArch64 depends on this. */
public final class Processor {
  public static final boolean IS_AARCH64 = "aarch64".equals(System.getProperty("os.arch"));

  private Processor() {}
}
