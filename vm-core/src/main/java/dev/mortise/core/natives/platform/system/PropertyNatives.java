package dev.mortise.core.natives.platform.system;

import dev.mortise.core.natives.Native;
import dev.mortise.core.options.ExecutionMode;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Oop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code SystemProps.Raw}: the system properties with which the guest starts. */
public final class PropertyNatives {
  private static final String VM_NAME = "Mortise VM for OpenJDK";

  /** The host's properties that describe the machine, in the order of the guest's indices. */
  private static final String[] PLATFORM = {
    "user.country",
    "user.language",
    "user.script",
    "user.variant",
    "file.separator",
    "user.country.format",
    "user.language.format",
    "user.script.format",
    "user.variant.format",
    "ftp.nonProxyHosts",
    "ftp.proxyHost",
    "ftp.proxyPort",
    "http.nonProxyHosts",
    "http.proxyHost",
    "http.proxyPort",
    "https.proxyHost",
    "https.proxyPort",
    "java.io.tmpdir",
    "line.separator",
    "native.encoding",
    "os.arch",
    "os.name",
    "os.version",
    "path.separator",
    "socksNonProxyHosts",
    "socksProxyHost",
    "socksProxyPort",
    "stderr.encoding",
    "stdin.encoding",
    "stdout.encoding",
    "sun.arch.abi",
    "sun.arch.data.model",
    "sun.cpu.endian",
    "sun.cpu.isalist",
    "sun.io.unicode.encoding",
    "sun.jnu.encoding",
    "sun.os.patch.level",
    "user.dir",
    "user.home",
    "user.name"
  };

  /** What this VM has in common with its host, since they share a class library. */
  private static final String[] SHARED = {
    "java.home",
    "java.library.path",
    "java.vm.specification.name",
    "java.vm.specification.vendor",
    "java.vm.specification.version",
    "java.vm.version",
    "jdk.debug",
    "sun.boot.library.path"
  };

  private final Vm vm;

  public PropertyNatives(Vm vm) {
    this.vm = vm;
  }

  @Native
  public @Oop long platformProperties(JavaThread self) {
    List<@Nullable String> values = new ArrayList<>();
    for (String key : PLATFORM) {
      values.add(System.getProperty(key));
    }
    return vm.newStringArray(self, values);
  }

  /** Keys and values in turn. */
  @Native
  public @Oop long vmProperties(JavaThread self) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (String key : SHARED) {
      properties.put(key, System.getProperty(key));
    }
    properties.put("java.vm.name", VM_NAME);
    properties.put("java.vm.vendor", "Mortise");
    properties.put(
        "java.vm.info",
        vm.options().mode().name().toLowerCase(Locale.ROOT)
            + " mode, "
            + vm.options().lock()
            + " locks");
    if (vm.options().mode() != ExecutionMode.INTERPRETED) {
      properties.put("sun.management.compiler", "Mortise bytecode compiler");
    }
    properties.put("java.class.path", "");
    properties.putAll(vm.options().properties());
    List<String> keysAndValues = new ArrayList<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      keysAndValues.add(property.getKey());
      keysAndValues.add(property.getValue());
    }
    return vm.newStringArray(self, keysAndValues);
  }
}
