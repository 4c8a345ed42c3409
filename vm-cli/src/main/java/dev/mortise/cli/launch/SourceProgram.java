package dev.mortise.cli.launch;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.mortise.core.options.Program;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a {@code .java} program with the host's javac, by the rules of {@code java Main.java}:
 * the file may have any name, and the other sources that it uses are found from its package's root.
 */
final class SourceProgram {
  private static final Set<String> OPTIONS_FOR_JAVAC =
      Set.of(
          "--add-exports",
          "--add-modules",
          "--enable-preview",
          "--limit-modules",
          "--module-path",
          "--upgrade-module-path");

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final JavaCommand command;
  private final Target target;
  private final Path file;
  private final String fileStem;
  private final List<JavaFileObject> sources;

  SourceProgram(JavaCommand command, Target target) {
    this.command = command;
    this.target = target;
    String text = TextFiles.read(Path.of(target.name()), "source file");
    file = Path.of(target.name()).toAbsolutePath().normalize();
    fileStem = String.valueOf(file.getFileName()).replaceFirst("\\.java$", "");
    sources = List.of(new MainSource(file, target.name(), text));
  }

  PreparedProgram compile() {
    CompilationUnitTree unit = parse();
    String packagePrefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    Optional<Path> root = rootOf(packagePrefix);
    ScratchFolder classes = ScratchFolder.create();
    try {
      if (!task(new DiagnosticPrinter(), javacOptions(root, classes.path())).call()) {
        throw LaunchException.failure(target.name() + " does not compile");
      }
      List<String> classPath = new ArrayList<>(List.of(classes.path().toString(), userClassPath()));
      // Last, so that only the program's resources come from there.
      root.ifPresent(folder -> classPath.add(folder.toString()));
      return new PreparedProgram(
          new Program(Program.Kind.CLASS, packagePrefix + mainClassOf(unit), target.arguments()),
          String.join(File.pathSeparator, classPath),
          Optional.of(classes));
    } catch (LaunchException e) {
      classes.close();
      throw e;
    }
  }

  /** Syntax errors are dropped here, as the compilation proper reports them. */
  private CompilationUnitTree parse() {
    try {
      return task(new DiagnosticCollector<>(), List.of()).parse().iterator().next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JavacTask task(DiagnosticListener<JavaFileObject> listener, List<String> options) {
    try {
      return (JavacTask) javac.getTask(null, null, listener, options, null, sources);
    } catch (IllegalArgumentException e) {
      throw LaunchException.usage("javac refuses an option: " + e.getMessage());
    }
  }

  /** The root of the source tree, if the file lies in the folder that its package names. */
  private Optional<Path> rootOf(String packagePrefix) {
    String packagePath = packagePrefix.replace('.', '/');
    String folder = file.toString().substring(0, file.toString().lastIndexOf('/') + 1);
    return folder.endsWith("/" + packagePath)
        ? Optional.of(Path.of(folder.substring(0, folder.length() - packagePath.length())))
        : Optional.empty();
  }

  private String userClassPath() {
    return command.classPath().isEmpty() ? "." : command.classPath();
  }

  private List<String> javacOptions(Optional<Path> root, Path classes) {
    List<String> options =
        new ArrayList<>(List.of("-g", "-proc:none", "-Xprefer:source", "-Xlint:-options"));
    options.addAll(List.of("-d", classes.toString(), "-cp", userClassPath()));
    options.addAll(List.of("-sourcepath", root.orElse(classes).toString()));
    options.add("--source=" + command.sourceRelease().orElse("" + Runtime.version().feature()));
    for (String option : command.javaOptions()) {
      if (OPTIONS_FOR_JAVAC.contains(option.split("=", 2)[0])) {
        options.add(option);
      }
    }
    return options;
  }

  /** The first class if it declares {@code main}, and otherwise the one named like the file. */
  private String mainClassOf(CompilationUnitTree unit) {
    List<ClassTree> classes =
        unit.getTypeDecls().stream()
            .filter(ClassTree.class::isInstance)
            .map(ClassTree.class::cast)
            .toList();
    if (classes.isEmpty()) {
      throw LaunchException.failure(target.name() + " declares no class");
    }
    ClassTree first = classes.getFirst();
    boolean firstHasMain =
        first.getMembers().stream()
            .anyMatch(
                m -> m instanceof MethodTree method && method.getName().contentEquals("main"));
    boolean oneIsNamedLikeFile =
        classes.stream().anyMatch(type -> type.getSimpleName().contentEquals(fileStem));
    return !firstHasMain && oneIsNamedLikeFile ? fileStem : first.getSimpleName().toString();
  }

  /** Prints errors as javac does. Warnings are not the business of a run. */
  private static final class DiagnosticPrinter implements DiagnosticListener<JavaFileObject> {
    @Override
    public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        System.err.println(diagnostic);
      }
    }
  }

  /** The file named on the command line, which may hold any class and start with {@code #!}. */
  private static final class MainSource extends SimpleJavaFileObject {
    private final String name;
    private final String text;

    MainSource(Path file, String name, String text) {
      super(file.toUri(), Kind.SOURCE);
      this.name = name;
      this.text = text.startsWith("#!") ? "//" + text : text;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE
          && !simpleName.equals("module-info")
          && !simpleName.equals("package-info");
    }
  }
}
