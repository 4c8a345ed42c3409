package dev.mortise.core.compiler;

import java.util.Random;

/**
 * Makes random source text from forms. In a form, {@code #V} is a name that is new for each use of
 * the form, and any other letter after {@code #} is a category that the subclass produces.
 */
abstract class Grammar {
  final Random random;
  private int names;

  Grammar(long seed) {
    random = new Random(seed);
  }

  abstract String produce(char category, int depth);

  final String expand(String form, int depth) {
    String name = "v" + names++;
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < form.length(); i++) {
      char letter = form.charAt(i);
      if (letter != '#') {
        text.append(letter);
      } else if (form.charAt(++i) == 'V') {
        text.append(name);
      } else {
        text.append(produce(form.charAt(i), depth));
      }
    }
    return text.toString();
  }

  final String anyOf(String[] forms, int depth) {
    return expand(forms[random.nextInt(forms.length)], depth);
  }
}
