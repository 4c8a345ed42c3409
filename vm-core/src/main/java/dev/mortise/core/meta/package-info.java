/** Loaded classes, their members, loaders and modules: what lives outside the guest heap. */
@NullMarked
package dev.mortise.core.meta;

import org.jspecify.annotations.NullMarked;
