/**
 * Making and reading the guest objects that the VM itself knows: strings, arrays, boxes, mirrors.
 */
@NullMarked
package dev.mortise.core.object;

import org.jspecify.annotations.NullMarked;
