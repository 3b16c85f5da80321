package dev.gearloop.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a string in a settings record as secret. The user may write it as <code>${env:NAME}</code>, and the host masks its
 * value in logs, in errors, and in all that plugins return.
 *
 * <p>On a map of strings, such as variables or headers, each value may hold <code>${env:NAME}</code>. Those whose name or
 * form shows a secret are masked, and a settings form shows none.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Secret {}
