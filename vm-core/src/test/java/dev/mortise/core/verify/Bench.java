package dev.mortise.core.verify;

import dev.mortise.core.classfile.ClassFile;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Loader;
import dev.mortise.heap.gc.HeapMemory;
import dev.mortise.heap.klass.FieldLayout;
import dev.mortise.heap.klass.InstanceKind;
import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.klass.KlassTable;
import dev.mortise.heap.klass.LoaderGraph;
import dev.mortise.heap.memory.Reservations;
import dev.mortise.heap.oop.Layout;
import dev.mortise.heap.oop.ObjectModel;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/** Checks and verifies class files with no VM running. Other classes come from a host loader. */
final class Bench implements AutoCloseable {
  static final String ACCEPTED = "accepted";

  private final Reservations reservations = new Reservations();
  private final ObjectModel model =
      HeapMemory.reserve(reservations, 1 << 20, Layout.Classic64.INSTANCE).model();
  private final KlassTable klasses = new KlassTable(model);
  private final ClassLoader source;
  private final Loader loader;

  Bench(ClassLoader source) {
    this.source = source;
    loader = new Loader(new LoaderGraph(klasses).boot(), true, true, _ -> null);
    loader.data().attach(loader);
  }

  /** {@link #ACCEPTED}, or the error that a guest would get. */
  String verdict(byte[] bytes) {
    try {
      byte[] copy = bytes.clone();
      ClassFormat.check(copy, null, false);
      JavaClass type = derive(Subroutines.inline(new ClassFile(copy)));
      // A class that the source has too must be the one that its subclasses extend.
      boolean original =
          source.getResource(type.name() + ".class") != null
              && Arrays.equals(type.file().bytes(), bytesOf(type.name()));
      Verifier.verify(original ? load(type.name()) : type, this::load);
      return ACCEPTED;
    } catch (GuestThrow thrown) {
      return thrown.className() + ": " + thrown.getMessage();
    }
  }

  byte[] bytesOf(String name) {
    try (InputStream in = source.getResourceAsStream(name + ".class")) {
      if (in == null) {
        throw GuestThrow.noClassDefinition(name);
      }
      return in.readAllBytes();
    } catch (IOException | IllegalArgumentException e) {
      throw GuestThrow.noClassDefinition(name);
    }
  }

  boolean hasLoaded(String name) {
    return loader.find(name) != null;
  }

  private JavaClass load(String name) {
    Klass known = loader.find(name);
    return (JavaClass)
        (known != null ? known : loader.record(derive(new ClassFile(bytesOf(name)))));
  }

  private JavaClass derive(ClassFile file) {
    JavaClass parent = file.superName() == null ? null : load(file.superName());
    List<InstanceKlass> interfaces =
        file.interfaceNames().stream().<InstanceKlass>map(this::load).toList();
    JavaClass type =
        new JavaClass(
            new JavaClass.Parts(
                file.name(), file, loader, loader.data(), parent, interfaces, false),
            InstanceKind.PLAIN,
            List.of(),
            FieldLayout.of(model, null, List.of(), false),
            0,
            false);
    klasses.register(type);
    return type;
  }

  @Override
  public void close() {
    reservations.close();
  }
}
