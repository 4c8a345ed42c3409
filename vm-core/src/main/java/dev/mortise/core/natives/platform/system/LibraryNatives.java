package dev.mortise.core.natives.platform.system;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import java.io.File;
import org.jspecify.annotations.Nullable;

/**
 * Native libraries. Those of the JDK count as built in, since the VM implements their natives. JNI
 * is not offered to any other, but {@code java.lang.foreign} may open any library.
 */
public final class LibraryNatives {
  private static final String PREFIX = "lib";
  private static final String SUFFIX = ".so";
  private static final int MAX_NAME_LENGTH = 240;
  private static final int RTLD_LAZY = 1;

  /** The JDK's library that has no natives, but leads the default lookup to the C library. */
  private static final String C_LIBRARY_LOOKUP = "syslookup";

  /** The handle of a built-in library, in which nothing can be looked up. */
  private static final long BUILT_IN = -1;

  private final GuestObjects objects;

  public LibraryNatives(Vm vm) {
    objects = vm.objects();
  }

  @Native
  public String mapLibraryName(@Nullable String name) {
    if (name == null) {
      throw GuestThrow.nullPointer();
    }
    if (name.length() > MAX_NAME_LENGTH) {
      throw GuestThrow.illegalArgument("name too long");
    }
    return PREFIX + name + SUFFIX;
  }

  @Native
  public @Nullable String findBuiltinLib(String file) {
    boolean ofJdk = file.startsWith(PREFIX) && file.endsWith(SUFFIX) && inJdk(file).exists();
    return ofJdk ? file.substring(PREFIX.length(), file.length() - SUFFIX.length()) : null;
  }

  private static File inJdk(String file) {
    return new File(System.getProperty("sun.boot.library.path"), file);
  }

  @Native
  public boolean load(
      JavaThread self, Handle library, String name, boolean builtIn, boolean mustSucceed) {
    if (!builtIn) {
      throw GuestThrow.unsatisfiedLink(
          name + ": Mortise does not load JNI libraries; call C through java.lang.foreign");
    }
    if (name.equals(C_LIBRARY_LOOKUP)) {
      return load0(self, library, inJdk(mapLibraryName(name)).getPath());
    }
    objects.set(library.oop(), "handle", BUILT_IN);
    return true;
  }

  /** Only built-in libraries are ever loaded, and they stay. */
  @Native
  public void unload(String name, boolean builtIn, long handle) {}

  @Native
  public boolean load0(JavaThread self, Handle library, String name) {
    try (Scratch scratch = new Scratch()) {
      long handle = C.DLOPEN.block(self, scratch.string(name), RTLD_LAZY);
      objects.set(library.oop(), "handle", handle);
      return handle != 0;
    }
  }

  @Native
  public void unload0(JavaThread self, String name, long handle) {
    C.DLCLOSE.block(self, handle);
  }

  @Native
  public long findEntry0(JavaThread self, long handle, String symbol) {
    try (Scratch scratch = new Scratch()) {
      return handle == BUILT_IN ? 0 : C.DLSYM.block(self, handle, scratch.string(symbol));
    }
  }
}
