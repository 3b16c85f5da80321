/** What a person who looks through memory is shown. */
@NullMarked
package dev.gearloop.memory.browse;

import org.jspecify.annotations.NullMarked;
