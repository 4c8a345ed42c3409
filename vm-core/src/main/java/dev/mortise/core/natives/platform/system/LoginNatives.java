package dev.mortise.core.natives.platform.system;

import com.sun.security.auth.module.UnixSystem;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.Blocked;
import dev.mortise.core.natives.platform.posix.GuestArrays;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;

/** JAAS's {@code UnixSystem}: the user who runs the process. */
public final class LoginNatives {
  private final Vm vm;

  public LoginNatives(Vm vm) {
    this.vm = vm;
  }

  @Native
  public void getUnixInfo(JavaThread self, Handle guest) {
    UnixSystem host;
    try (Blocked _ = new Blocked(self)) {
      host = new UnixSystem();
    }
    GuestObjects objects = vm.objects();
    long name = vm.strings().create(self, host.getUsername());
    objects.set(guest.oop(), "username", name);
    objects.set(guest.oop(), "uid", host.getUid());
    objects.set(guest.oop(), "gid", host.getGid());
    long[] ids = host.getGroups();
    long groups = objects.newArray(self, BasicType.LONG, ids.length);
    for (int i = 0; i < ids.length; i++) {
      new GuestArrays(objects).putLong(groups, i, ids[i]);
    }
    objects.set(guest.oop(), "groups", groups);
  }
}
