/** The register form: what a method is translated to once, and what both tiers execute. */
@NullMarked
package dev.mortise.core.code;

import org.jspecify.annotations.NullMarked;
