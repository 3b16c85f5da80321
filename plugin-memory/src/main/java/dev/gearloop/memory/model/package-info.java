/** Asking the harness's models, with a fallback and a daily cap. */
@NullMarked
package dev.gearloop.memory.model;

import org.jspecify.annotations.NullMarked;
