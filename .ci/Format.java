/** Runs google-java-format over every module's sources. The argument is "check" or "apply". */
void main(String[] mode) throws Exception {
  var arguments =
      new ArrayList<>(
          mode[0].equals("apply")
              ? List.of("--replace")
              : List.of("--dry-run", "--set-exit-if-changed"));
  var sources = FileSystems.getDefault().getPathMatcher("glob:./*/src/{main,test}/java/**.java");
  try (var files = Files.walk(Path.of("."))) {
    files.filter(sources::matches).map(Path::toString).forEach(arguments::add);
  }
  var out = new PrintWriter(System.out, true);
  int status =
      new com.google.googlejavaformat.java.Main(out, out, System.in)
          .format(arguments.toArray(String[]::new));
  if (status != 0) {
    out.println("To format the files above, run: mvn -N validate -Pformat");
  }
  System.exit(status);
}
