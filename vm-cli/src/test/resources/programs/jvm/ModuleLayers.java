// Checks access between modules of a layer that the program makes: exports, reads, opens and sealed classes.
import java.lang.classfile.*;
import java.lang.constant.*;
import static java.lang.constant.ConstantDescs.*;
import java.lang.classfile.attribute.*;
import java.lang.module.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

public class ModuleLayers {
    static void write(Path file, byte[] bytes) throws Exception { Files.createDirectories(file.getParent()); Files.write(file, bytes); }
    static void module(Path root, String name, Consumer<ModuleAttribute.ModuleAttributeBuilder> body) throws Exception {
        write(root.resolve(name + "/module-info.class"), ClassFile.of().buildModule(ModuleAttribute.of(ModuleDesc.of(name), m -> body.accept(m.moduleVersion("1.2").requires(ModuleDesc.of("java.base"), 0, null)))));
    }
    static void type(Path root, String module, String name, Consumer<ClassBuilder> body) throws Exception {
        write(root.resolve(module + "/" + name.replace('.', '/') + ".class"), ClassFile.of().build(ClassDesc.of(name), c -> body.accept(c.withFlags(1))));
    }
    static Consumer<ClassBuilder> naming(String other) { return c -> c.withMethodBody("m", MethodTypeDesc.of(CD_Object), 9, b -> b.ldc(ClassDesc.of(other)).areturn()); }
    static void show(Callable<Object> action) {
        try { System.out.println(action.call()); } catch (Throwable t) { System.out.println(String.valueOf(t.getCause() != null ? t.getCause() : t).replaceAll(" @\\w+", "")); }
    }
    public static void main(String[] args) throws Exception {
        Path root = Files.createTempDirectory("layers");
        module(root, "lib", m -> m.exports(PackageDesc.of("lib.api"), 0));
        module(root, "app", m -> m.requires(ModuleDesc.of("lib"), 0, null).exports(PackageDesc.of("app"), 0));
        module(root, "far", m -> m.exports(PackageDesc.of("far"), 0));
        type(root, "lib", "lib.api.Open", c -> { });
        type(root, "lib", "lib.inner.Secret", c -> { });
        type(root, "lib", "lib.api.Sealed", c -> c.with(PermittedSubclassesAttribute.ofSymbols(ClassDesc.of("app.Heir"))));
        type(root, "app", "app.Heir", c -> c.withSuperclass(ClassDesc.of("lib.api.Sealed")));
        type(root, "app", "app.Good", naming("lib.api.Open"));
        for (String name : List.of("app.Early", "app.Late")) type(root, "app", name, naming("lib.inner.Secret"));
        for (String name : List.of("far.Early", "far.Late")) type(root, "far", name, naming("lib.api.Open"));
        Configuration configuration = ModuleLayer.boot().configuration().resolve(ModuleFinder.of(root), ModuleFinder.of(), Set.of("app", "far"));
        ModuleLayer.Controller controller = ModuleLayer.defineModulesWithOneLoader(configuration, List.of(ModuleLayer.boot()), null);
        ModuleLayer layer = controller.layer();
        ClassLoader loader = layer.findLoader("app");
        for (String name : List.of("app.Good", "app.Early", "far.Early")) show(() -> loader.loadClass(name).getMethod("m").invoke(null));
        Module lib = layer.findModule("lib").get();
        controller.addExports(lib, "lib.inner", layer.findModule("app").get()).addReads(layer.findModule("far").get(), lib);
        for (String name : List.of("app.Early", "app.Late", "far.Late")) show(() -> loader.loadClass(name).getMethod("m").invoke(null));
        try { loader.loadClass("app.Heir"); } catch (LinkageError e) { System.out.println(e.getClass()); }
        show(() -> loader.loadClass("app.Good").getMethod("m").invoke(null).getClass().cast(loader.loadClass("app.Good")));
        try (var files = Files.walk(root)) { for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file); }
    }
}
