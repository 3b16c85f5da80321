/** What the harness needs from a model provider. */
@NullMarked
package dev.gearloop.core.model;

import org.jspecify.annotations.NullMarked;
