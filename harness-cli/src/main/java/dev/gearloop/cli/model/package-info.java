/** Models behind OpenAI-compatible endpoints. */
@NullMarked
package dev.gearloop.cli.model;

import org.jspecify.annotations.NullMarked;
