package dev.mortise.cli.profile;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The lock profile of one run, as its JSON file has it.
 *
 * @param monitorBytes the most memory that monitors took at one time
 * @param sites the costliest first
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Profile(
    int format, String lock, long nanos, long monitorBytes, List<SiteProfile> sites) {
  static final int FORMAT = 1;

  public static Profile read(Path file) throws IOException {
    return new ObjectMapper().readValue(Files.readAllBytes(file), Profile.class);
  }

  public void write(Path file) throws IOException {
    Files.write(file, new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
  }

  public long total(ToLongFunction<SiteProfile> counter) {
    return sites.stream().mapToLong(counter).sum();
  }
}
