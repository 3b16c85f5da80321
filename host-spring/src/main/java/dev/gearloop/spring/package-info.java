/** The host inside Spring Boot and Spring AI. Start at {@link dev.gearloop.spring.Gearloop}. */
@NullMarked
package dev.gearloop.spring;

import org.jspecify.annotations.NullMarked;
