package dev.mortise.core.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.natives.HostMethod;
import dev.mortise.core.natives.NativeBinder;
import dev.mortise.core.natives.NativeRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the VM's natives, the JDK's and the documented gap between them to each other. */
class NativeCoverageTest {
  private static final Path SUPPORT_PAGE = Path.of("..", "docs", "support.md");
  private static final String LIST_HEADING = "## Natives that are not implemented";
  private static final Pattern LISTED = Pattern.compile("`((?:java|jdk|sun)\\.[\\w.$*]+)`");

  /** The VM links their signature polymorphic methods at each call site. */
  private static final Set<String> HANDLES =
      Set.of("java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle");

  private final NativeRegistry registry = new NativeRegistry(Set.copyOf(VmModule.builtInNatives()));

  @Test
  void everyHostMethodFitsAGuestMethod() throws IOException {
    Set<String> declared = new TreeSet<>();
    Set<String> bound = new HashSet<>();
    for (String guestClass : registry.guestClasses()) {
      registry
          .methodsOf(guestClass)
          .forEach((name, hosts) -> hosts.forEach(host -> declared.add(describe(host, name))));
      try (InputStream in = ClassLoader.getSystemResourceAsStream(guestClass + ".class")) {
        assertThat(in).as(guestClass).isNotNull();
        for (MemberInfo guest : new ClassFile(in.readAllBytes()).methods()) {
          HostMethod host = registry.find(guestClass, guest);
          if (host != null) {
            assertThat(host.method().getModifiers())
                .as(host.method().toString())
                .matches(Modifier::isPublic);
            bound.add(describe(host.method(), guest.name()));
          }
        }
      }
    }
    assertThat(bound).isNotEmpty();
    declared.removeAll(bound);
    assertThat(declared).as("host methods that fit no guest method").isEmpty();
  }

  @Test
  void everyNativeOfJavaBaseIsImplementedOrDocumented() throws IOException {
    String page = Files.readString(SUPPORT_PAGE);
    List<String> documented =
        LISTED
            .matcher(page.substring(page.indexOf(LIST_HEADING)))
            .results()
            .map(match -> match.group(1))
            .toList();
    Set<String> missing = missingNatives();

    assertThat(missing.stream().filter(name -> documented.stream().noneMatch(e -> covers(e, name))))
        .as("natives that are neither implemented nor documented")
        .isEmpty();
    assertThat(documented.stream().filter(e -> missing.stream().noneMatch(name -> covers(e, name))))
        .as("natives that are documented as missing, but are not")
        .isEmpty();
  }

  private static String describe(Method host, String guestName) {
    return guestName + " by " + host;
  }

  private static boolean covers(String entry, String name) {
    return entry.endsWith("*")
        ? name.startsWith(entry.substring(0, entry.length() - 1))
        : name.equals(entry);
  }

  private Set<String> missingNatives() throws IOException {
    Set<String> missing = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of(URI.create("jrt:/java.base")))) {
      for (Path path : files.filter(file -> file.toString().endsWith(".class")).toList()) {
        if (path.endsWith("module-info.class")) {
          continue;
        }
        ClassFile file = new ClassFile(Files.readAllBytes(path));
        for (MemberInfo method : file.methods()) {
          if (Modifier.isNative(method.accessFlags())
              && !HANDLES.contains(file.name())
              && !NativeBinder.isJniSetUp(method)
              && registry.find(file.name(), method) == null) {
            missing.add(file.name().replace('/', '.') + "." + method.name());
          }
        }
      }
    }
    return missing;
  }
}
