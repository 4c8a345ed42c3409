/** The options that several commands share, as picocli mixins. */
@NullMarked
package dev.mortise.cli.option;

import org.jspecify.annotations.NullMarked;
