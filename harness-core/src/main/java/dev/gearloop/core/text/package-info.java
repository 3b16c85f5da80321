/** Tools as people read and type them. */
@NullMarked
package dev.gearloop.core.text;

import org.jspecify.annotations.NullMarked;
