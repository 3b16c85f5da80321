/** Keeps entries in PostgreSQL, for replicas that share no disk. */
@NullMarked
package dev.gearloop.memory.store.database;

import org.jspecify.annotations.NullMarked;
