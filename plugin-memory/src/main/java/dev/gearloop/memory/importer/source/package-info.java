/** Opens the files of an import, and streams their JSON. It knows no format. */
@NullMarked
package dev.gearloop.memory.importer.source;

import org.jspecify.annotations.NullMarked;
