package dev.mortise.cli.launch;

/** Reads the numbers in options. Each method takes the whole option too, to name it in an error. */
final class Numbers {
  private static final String UNITS = "kmgt";

  private Numbers() {}

  /** A size such as {@code 4096}, {@code 512k} or {@code 2G}. */
  static long bytes(String size, String option) {
    int last = size.length() - 1;
    int unit = last < 0 ? -1 : UNITS.indexOf(Character.toLowerCase(size.charAt(last)));
    int shift = 10 * (unit + 1);
    long count = parseOrMinusOne(unit < 0 ? size : size.substring(0, last));
    if (count < 0 || count > Long.MAX_VALUE >> shift) {
      throw LaunchException.usage(option + " is not a size; write it like 512k, 64m or 2g");
    }
    return count << shift;
  }

  static int positive(String number, String option) {
    long value = parseOrMinusOne(number);
    if (value < 1 || value > Integer.MAX_VALUE) {
      throw LaunchException.usage(option + " needs a whole number from 1 to " + Integer.MAX_VALUE);
    }
    return (int) value;
  }

  private static long parseOrMinusOne(String digits) {
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
