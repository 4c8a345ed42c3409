/** What the tools that watch a running VM have in common. */
@NullMarked
package dev.mortise.cli.tool;

import org.jspecify.annotations.NullMarked;
