package dev.mortise.cli.tool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassFilterTest {
  @ParameterizedTest
  @CsvSource({
    "Vector, java.util.Vector, true", "Vector, java.util.BitVector, false",
        "Vector, java.util.Vector$Itr, false",
    "Itr, java.util.Vector$Itr, true", "Vector$Itr, java.util.Vector$Itr, true",
        "java.util.*, java.util.Vector, true",
    "java.util.*, javaXutil.Vector, false", "[I, [I, true"
  })
  void aNameMayLeaveOutItsPackage(String name, String className, boolean accepted) {
    assertThat(ClassFilter.of(List.of("Other", name)).accepts(className)).isEqualTo(accepted);
  }
}
