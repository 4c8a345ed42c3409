package dev.mortise.heap.klass;

import static java.lang.reflect.Modifier.ABSTRACT;
import static java.lang.reflect.Modifier.INTERFACE;
import static java.lang.reflect.Modifier.PRIVATE;
import static java.lang.reflect.Modifier.PROTECTED;
import static java.lang.reflect.Modifier.PUBLIC;
import static java.lang.reflect.Modifier.STATIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.heap.TestVm;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Every type here has at most one method, {@code m()V}. */
class DispatchTest implements AutoCloseable {
  private static final int PACKAGE = 0;
  private static final int UNDECLARED = -1;

  private final TestVm vm = new TestVm(TestVm.MB);

  @Override
  public void close() {
    vm.close();
  }

  private InstanceKlass declare(InstanceKlass klass, int flags) {
    klass.setMethods(
        flags == UNDECLARED
            ? new KlassMethod[0]
            : new KlassMethod[] {new KlassMethod(klass, "m", "()V", flags) {}});
    return vm.register(klass);
  }

  private InstanceKlass aClass(
      String name, int flags, InstanceKlass parent, InstanceKlass... faces) {
    return declare(vm.type(name, PUBLIC, vm.loaders.boot(), parent, faces), flags);
  }

  private InstanceKlass anInterface(int flags, InstanceKlass... faces) {
    return declare(vm.type("I", INTERFACE, vm.loaders.boot(), vm.object, faces), flags);
  }

  private static KlassMethod methodOf(InstanceKlass klass) {
    return klass.declaredMethod("m", "()V");
  }

  private static KlassMethod invokeVirtual(InstanceKlass receiver, InstanceKlass resolvedIn) {
    return receiver.vtable()[methodOf(resolvedIn).tableIndex()];
  }

  @Example
  void aPackagePrivateMethodIsOverriddenOnlyFromItsOwnRunTimePackage() {
    InstanceKlass a = aClass("p/A", PACKAGE, vm.object);
    InstanceKlass b = aClass("q/B", PUBLIC, a);
    InstanceKlass c = aClass("p/C", PUBLIC, b);
    assertThat(invokeVirtual(b, a)).isSameAs(methodOf(a));
    assertThat(invokeVirtual(c, a)).isSameAs(methodOf(c));
    assertThat(invokeVirtual(c, b)).isSameAs(methodOf(c));

    InstanceKlass foreign = declare(vm.type("p/D", 0, vm.loaders.create(0), a), PUBLIC);
    ClassLoaderData hiddenData = vm.loaders.createForHiddenClass(a.loaderData());
    InstanceKlass hidden = declare(vm.type("p/E", 0, hiddenData, a), PUBLIC);
    assertThat(invokeVirtual(foreign, a)).isSameAs(methodOf(a));
    assertThat(invokeVirtual(hidden, a)).isSameAs(methodOf(hidden));
  }

  @Property(seed = "3", tries = 1000)
  void vtablesSelectWhatTheSpecificationDoes(@ForAll Random random) {
    int[] choices = {PACKAGE, PACKAGE, PACKAGE, PUBLIC, PROTECTED, PRIVATE, STATIC, UNDECLARED};
    List<KlassMethod> methods = new ArrayList<>();
    InstanceKlass klass = vm.object;
    for (int depth = 0; depth < 7; depth++) {
      klass =
          aClass("p" + random.nextInt(3) + "/C", choices[random.nextInt(choices.length)], klass);
      KlassMethod method = methodOf(klass);
      if (method != null && (method.isPrivate() || method.isStatic())) {
        assertThat(method.tableIndex()).isEqualTo(-1);
      } else if (method != null) {
        methods.add(method);
      }
      for (int resolved = 0; resolved < methods.size(); resolved++) {
        int selected = methods.size() - 1;
        while (!canOverride(methods, selected, resolved)) {
          selected--;
        }
        assertThat(invokeVirtual(klass, methods.get(resolved).holder()))
            .isSameAs(methods.get(selected));
      }
    }
  }

  /** JVMS 5.4.5, word for word. */
  private static boolean canOverride(List<KlassMethod> methods, int lower, int upper) {
    KlassMethod overridden = methods.get(upper);
    if (overridden.isPublic()
        || overridden.isProtected()
        || overridden.holder().isSamePackage(methods.get(lower).holder())) {
      return true;
    }
    for (int between = upper + 1; between < lower; between++) {
      if (canOverride(methods, lower, between) && canOverride(methods, between, upper)) {
        return true;
      }
    }
    return false;
  }

  @Example
  void theMostSpecificDefaultWinsUnlessAClassHasTheMethod() {
    InstanceKlass top = anInterface(PUBLIC);
    InstanceKlass refined = anInterface(PUBLIC, top);
    InstanceKlass plain = aClass("A", UNDECLARED, vm.object, top, anInterface(UNDECLARED, refined));
    assertThat(plain.itableEntry(methodOf(top))).isSameAs(methodOf(refined));
    assertThat(plain.itableEntry(methodOf(top))).isSameAs(methodOf(refined));
    assertThat(plain.vtable()).isEmpty();

    InstanceKlass parent = aClass("B", PUBLIC, vm.object);
    assertThat(aClass("C", UNDECLARED, parent, top).itableEntry(methodOf(top)))
        .isSameAs(methodOf(parent));
    assertThat(aClass("D", PRIVATE, plain).itableEntry(methodOf(top))).isSameAs(methodOf(refined));
    InstanceKlass mixed = aClass("E", UNDECLARED, vm.object, anInterface(PUBLIC | ABSTRACT), top);
    assertThat(mixed.itableEntry(methodOf(top))).isSameAs(methodOf(top));
  }

  @Example
  void aCallThatMustFailSelectsNothing() {
    InstanceKlass top = anInterface(PUBLIC);
    InstanceKlass rival = anInterface(PUBLIC);
    InstanceKlass conflict = aClass("Conflict", UNDECLARED, vm.object, top, rival);
    assertThat(conflict.maximallySpecific("m", "()V"))
        .containsExactlyInAnyOrder(methodOf(top), methodOf(rival));
    assertThat(
            List.of(
                conflict,
                aClass("Stranger", PUBLIC, vm.object),
                aClass("NotPublic", PACKAGE, vm.object, top),
                aClass("Abstract", PUBLIC | ABSTRACT, vm.object, top),
                aClass("Reabstracted", UNDECLARED, vm.object, anInterface(PUBLIC | ABSTRACT, top))))
        .allMatch(klass -> klass.itableEntry(methodOf(top)) == null);
  }

  @Example
  void overloadsAreToldApart() {
    InstanceKlass klass = vm.type("Many", 0, vm.loaders.boot(), vm.object);
    KlassMethod[] methods = new KlassMethod[300];
    for (int i = 0; i < methods.length; i++) {
      methods[i] = new KlassMethod(klass, "m" + i / 3, "(" + "I".repeat(i % 3) + ")V", PUBLIC) {};
    }
    klass.setMethods(methods);
    for (KlassMethod method : methods) {
      assertThat(klass.declaredMethod(method.name(), method.descriptor())).isSameAs(method);
    }
    assertThat(klass.declaredMethod("m0", "(J)V")).isNull();
    assertThat(klass.vtable()).containsExactly(methods);
  }
}
