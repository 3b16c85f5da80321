/** Rewriting a repository's history so that some text is in none of it. */
@NullMarked
package dev.gearloop.memory.sync.history;

import org.jspecify.annotations.NullMarked;
