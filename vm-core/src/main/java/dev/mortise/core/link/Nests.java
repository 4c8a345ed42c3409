package dev.mortise.core.link;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.loader.ClassLoaders;
import dev.mortise.core.loader.Throwables;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;

/** Finds the host of a class's nest (JVMS 5.4.4). */
record Nests(ClassLoaders loaders, Throwables throwables) {
  /** A class whose claim to a nest does not hold is its own host. */
  JavaClass hostOf(JavaThread self, JavaClass member) {
    JavaClass host = member.knownNestHost();
    if (host == null) {
      host = claimedHost(self, member);
      member.setNestHost(host);
    }
    return host;
  }

  private JavaClass claimedHost(JavaThread self, JavaClass member) {
    int index = member.isHidden() ? 0 : member.file().attributes().index("NestHost");
    if (index == 0) {
      return member;
    }
    String name = member.pool().text(index);
    try {
      Klass claimed = loaders.load(self, member.loader(), name);
      String fault = "types are in different packages";
      if (claimed instanceof JavaClass host && host.isSamePackage(member)) {
        if (lists(host, member)) {
          return host;
        }
        fault = "current type is not listed as a nest member";
      }
      member.setNestFault(
          "Type "
              + withLoader(member)
              + " is not a nest member of type "
              + withLoader(claimed)
              + ": "
              + fault);
    } catch (GuestThrow thrown) {
      long error = throwables.discardUnlessFatal(self, thrown);
      member.setNestFault(
          "Nest host resolution of "
              + member.externalName()
              + " with host "
              + name
              + " failed: "
              + throwables.describe(error));
    }
    return member;
  }

  private static String withLoader(Klass klass) {
    return klass.externalName() + " (loader: " + Loader.of(klass) + ")";
  }

  private static boolean lists(JavaClass host, JavaClass member) {
    for (int index : host.file().attributes().indexes("NestMembers")) {
      if (host.pool().text(index).equals(member.name())) {
        return true;
      }
    }
    return false;
  }
}
