/** Classes, objects, marks, frames and the heap as text, decoded by the VM's own classes. */
@NullMarked
package dev.mortise.cli.inspect.view;

import org.jspecify.annotations.NullMarked;
