/** Which workspace a session is in, and what it may read and write. */
@NullMarked
package dev.gearloop.memory.workspace;

import org.jspecify.annotations.NullMarked;
