package dev.mortise.cli.junit;

import dev.mortise.core.options.VmOptions;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that runs under many thread schedules, and fails with the steps of the first bad one. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(MortiseExtension.class)
public @interface Explore {
  int schedules() default 1000;

  /** The seed of the first schedule. */
  long seed() default 0;

  /** Whether a wait or a park may return for no reason, as the specification allows. */
  boolean spuriousWakeUps() default true;

  /** The token of a failure, to run that schedule alone. */
  String replay() default "";

  String lock() default VmOptions.DEFAULT_LOCK;
}
