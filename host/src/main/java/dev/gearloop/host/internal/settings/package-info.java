/** Resolves settings from the command line, the environment and {@code config.json}. */
@NullMarked
package dev.gearloop.host.internal.settings;

import org.jspecify.annotations.NullMarked;
