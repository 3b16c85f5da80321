/** The one way to store entries. Each kind of store is a package below this one. */
@NullMarked
package dev.gearloop.memory.store;

import org.jspecify.annotations.NullMarked;
