package dev.mortise.core.loader;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.classfile.MemberInfo;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.meta.Method;
import dev.mortise.core.meta.Origins;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassMethod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes loaders that exchange values of some class agree on what its name means (JVMS 5.3.4).
 *
 * <p>Every class is entered in a loader's dictionary here, so that one lock orders each entry
 * against each new constraint. No thread holds that lock across a safepoint.
 */
public final class LoaderConstraints {
  /** Loaders that must agree on one name. Groups do not overlap. */
  private static final class Group {
    final Set<Loader> members = new HashSet<>();

    /** What some members have recorded under the name, and how many have. */
    @Nullable Klass meaning;

    int knowers;

    void learn(@Nullable Klass known) {
      if (known != null) {
        meaning = known;
        knowers++;
      }
    }

    void leave(Loader member, String name) {
      members.remove(member);
      if (member.find(name) != null && --knowers == 0) {
        meaning = null;
      }
    }
  }

  private final Map<Loader, Map<String, Group>> groups = new HashMap<>();

  LoaderConstraints() {}

  /** Records a class under its name; returns the class that has the name, which may be older. */
  synchronized Klass record(Loader loader, Klass klass) {
    Group group = loader.find(klass.name()) == null ? groupOf(klass.name(), loader) : null;
    Klass agreed = group == null ? null : group.meaning;
    if (agreed != null && !agreed.equals(klass)) {
      throw GuestThrow.linkage(
          "loader constraint violation: loader "
              + loader
              + " wants to load "
              + (klass.isInterface() ? "interface " : "class ")
              + klass.externalName()
              + ". A different class with the same name was previously loaded by "
              + Loader.of(agreed)
              + ". ("
              + Origins.withParent(agreed)
              + ")");
    }
    if (group != null) {
      group.learn(klass);
    }
    return loader.record(klass);
  }

  /**
   * Requires the loaders of two classes to agree on each class in a field's or method's descriptor.
   *
   * @param action what needs that, for the message
   */
  public void require(JavaClass user, JavaClass holder, MemberInfo member, String action) {
    Loader one = user.loader();
    Loader other = holder.loader();
    if (one.equals(other) || (one.isPrivileged() && other.isPrivileged())) {
      return;
    }
    String descriptor = member.descriptor();
    for (int start = descriptor.indexOf('L'); start >= 0; ) {
      int end = descriptor.indexOf(';', start);
      // Only the JDK can define a class in "java", so those names mean the same everywhere.
      if (!descriptor.startsWith("Ljava/", start)
          && !join(descriptor.substring(start + 1, end), one, other)) {
        throw GuestThrow.linkage(
            "loader constraint violation: when "
                + action
                + " "
                + holder.externalName()
                + "."
                + member.name()
                + " the class loader "
                + one
                + " of the class "
                + user.externalName()
                + " and the class loader "
                + other
                + " of the class "
                + holder.externalName()
                + " have different Class objects for the type "
                + descriptor.substring(start + 1, end)
                + " used in the signature"
                + Origins.of(user, holder));
      }
      start = descriptor.indexOf('L', end);
    }
  }

  /** Constrains each method that a class selects against the one it stands for (JVMS 5.4.2). */
  void requireForOverriding(JavaClass type) {
    JavaClass parent = type.superClass();
    if (parent == null || type.isInterface() || type.isPrivileged()) {
      return;
    }
    KlassMethod[] inherited = parent.vtable();
    for (int slot = 0; slot < inherited.length; slot++) {
      requireForSelection(type.vtable()[slot], (Method) inherited[slot]);
    }
    for (InstanceKlass superInterface : type.allInterfaces()) {
      for (Method method : ((JavaClass) superInterface).methods()) {
        if (namesClassOutsideJava(method.descriptor())) {
          requireForSelection(type.itableEntry(method), method);
        }
      }
    }
  }

  private static boolean namesClassOutsideJava(String descriptor) {
    int start = descriptor.indexOf('L');
    while (descriptor.startsWith("Ljava/", start)) {
      start = descriptor.indexOf('L', descriptor.indexOf(';', start));
    }
    return start >= 0;
  }

  private void requireForSelection(@Nullable KlassMethod selected, Method overridden) {
    if (selected instanceof Method method) {
      require(
          method.holder(),
          overridden.holder(),
          overridden.info(),
          "selecting an overriding method for");
    }
  }

  private synchronized boolean join(String name, Loader one, Loader other) {
    Klass first = meaning(name, one);
    Klass second = meaning(name, other);
    if (first != null && second != null && !first.equals(second)) {
      return false;
    }
    if (one.find(name) != null && other.find(name) != null) {
      return true;
    }
    Group mine = groupOrNew(name, one);
    Group theirs = groupOrNew(name, other);
    // The smaller moves, since thousands of loaders may be tied to one parent.
    Group joined = mine.members.size() < theirs.members.size() ? theirs : mine;
    if (!mine.equals(theirs)) {
      for (Loader member : (joined.equals(mine) ? theirs : mine).members) {
        enter(name, member, joined);
      }
    }
    return true;
  }

  /** The class that the loader, or any that must agree with it, knows by that name. */
  private @Nullable Klass meaning(String name, Loader loader) {
    Group group = groupOf(name, loader);
    return group == null ? loader.find(name) : group.meaning;
  }

  private @Nullable Group groupOf(String name, Loader loader) {
    return groups.getOrDefault(loader, Map.of()).get(name);
  }

  private Group groupOrNew(String name, Loader loader) {
    Group group = groupOf(name, loader);
    return group != null ? group : enter(name, loader, new Group());
  }

  private Group enter(String name, Loader loader, Group group) {
    group.members.add(loader);
    group.learn(loader.find(name));
    groups.computeIfAbsent(loader, _ -> new HashMap<>()).put(name, group);
    return group;
  }

  /** Forgets a loader that is being unloaded. */
  synchronized void forget(ClassLoaderData dead) {
    if (!dead.hasAttachment()) {
      return;
    }
    Loader loader = (Loader) dead.attachment();
    groups
        .getOrDefault(loader, Map.of())
        .forEach(
            (name, group) -> {
              group.leave(loader, name);
              if (group.members.size() == 1) {
                // Alone, it is not constrained, and would otherwise collect the names of all that
                // it outlives.
                requireNonNull(groups.get(group.members.iterator().next())).remove(name);
              }
            });
    groups.remove(loader);
  }
}
