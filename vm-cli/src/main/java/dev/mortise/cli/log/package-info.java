/** What the VM logs when asked: collections, classes, compilations and lock events. */
@NullMarked
package dev.mortise.cli.log;

import org.jspecify.annotations.NullMarked;
