/** Where entries and this machine's ledgers are kept, and how they are written safely. */
@NullMarked
package dev.gearloop.memory.store;

import org.jspecify.annotations.NullMarked;
