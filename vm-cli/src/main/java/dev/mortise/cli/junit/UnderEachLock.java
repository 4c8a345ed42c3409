package dev.mortise.cli.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that runs once under each lock strategy, with threads that are truly parallel. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(MortiseExtension.class)
public @interface UnderEachLock {
  /** The strategies; all the built-in ones if empty. */
  String[] value() default {};
}
