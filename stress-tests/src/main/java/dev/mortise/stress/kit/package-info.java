/** What checks a strategy: the fixture that races share, and a runner that trusts no exit code. */
@NullMarked
package dev.mortise.stress.kit;

import org.jspecify.annotations.NullMarked;
