/** The store as a git repository: commits, merges entry by entry, and syncs with a remote. */
@NullMarked
package dev.gearloop.memory.sync;

import org.jspecify.annotations.NullMarked;
