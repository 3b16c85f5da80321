/** Conversations on disk, and the part of one that a model is sent. */
@NullMarked
package dev.gearloop.core.history;

import org.jspecify.annotations.NullMarked;
