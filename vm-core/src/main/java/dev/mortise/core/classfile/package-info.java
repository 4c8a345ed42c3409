/** A lazy view of a class file's bytes. */
@NullMarked
package dev.mortise.core.classfile;

import org.jspecify.annotations.NullMarked;
