/** What notes and histories share during one import: where things go, the pending writes, and the counts. */
@NullMarked
package dev.gearloop.memory.importer.run;

import org.jspecify.annotations.NullMarked;
