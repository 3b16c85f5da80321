/** Helps a user set Gearloop up: configuration for other programs, and a health check. */
@NullMarked
package dev.gearloop.cli.setup;

import org.jspecify.annotations.NullMarked;
