/** The store as Markdown files, which git syncs. */
@NullMarked
package dev.gearloop.memory.store.file;

import org.jspecify.annotations.NullMarked;
