/** Locks and durable, private files. */
@NullMarked
package dev.gearloop.host.internal.files;

import org.jspecify.annotations.NullMarked;
