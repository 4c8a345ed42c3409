package dev.mortise.cli.compare.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.mortise.cli.compare.result.Contest;
import java.io.IOException;
import java.util.List;

/** The results as one page with charts, which needs no network. */
public final class HtmlReport {
  /** Unpacked from its WebJar by the build. */
  private static final String CHART_LIBRARY = "echarts.common.min.js";

  private HtmlReport() {}

  public static String render(List<Contest> contests) throws IOException {
    // With no "<" left in it, no name can end the script element that holds the data.
    String data =
        new ObjectMapper().writeValueAsString(Section.of(contests)).replace("<", "\\u003c");
    return resource("report.html")
        .replace("/*CHART_LIBRARY*/", resource(CHART_LIBRARY))
        .replace("/*SECTIONS*/", data);
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(HtmlReport.class, name), UTF_8);
  }
}
