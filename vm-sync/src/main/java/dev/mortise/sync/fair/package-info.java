/** A mutex that serves threads strictly in their order of arrival. */
@NullMarked
package dev.mortise.sync.fair;

import org.jspecify.annotations.NullMarked;
