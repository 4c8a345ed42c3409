package dev.mortise.cli.compare;

import dev.mortise.cli.compare.result.Contest;
import java.io.IOException;
import java.util.List;

/** Takes measurements and adds them to its contests, which stay valid if it is interrupted. */
interface Comparison {
  List<Contest> contests();

  void measure() throws IOException, InterruptedException;
}
