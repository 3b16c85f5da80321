/** Cuts a Markdown note into the lines that become entries. It only computes. */
@NullMarked
package dev.gearloop.memory.importer.markdown;

import org.jspecify.annotations.NullMarked;
