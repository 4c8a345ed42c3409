package dev.mortise.core.natives.platform.net;

import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** {@code PortConfig}, {@code ResolverConfigurationImpl} and {@code DefaultProxySelector}. */
public final class ConfigurationNatives {
  private final NameNatives names;

  public ConfigurationNatives(Vm vm) {
    names = vm.part(NameNatives.class);
  }

  @Native
  public int getLower0() {
    return ephemeralPort(0);
  }

  @Native
  public int getUpper0() {
    return ephemeralPort(1);
  }

  private static int ephemeralPort(int end) {
    try (InputStream range = new FileInputStream("/proc/sys/net/ipv4/ip_local_port_range")) {
      String text = new String(range.readAllBytes(), StandardCharsets.US_ASCII);
      return Integer.parseInt(text.trim().split("\\s+", -1)[end]);
    } catch (IOException unknown) {
      return -1;
    }
  }

  @Native
  public @Nullable String fallbackDomain0() {
    String host = names.getLocalHostName();
    int dot = host.indexOf('.');
    return dot < 0 ? null : host.substring(dot + 1);
  }

  /** The desktop's proxy settings are not read, so the guest goes by its properties. */
  @Native("init")
  public boolean hasSystemProxies() {
    return false;
  }
}
