/** Keeps entries in step with the notes that they came from.
 *
 * <p>An entry's id derives from its text, so machines that read the same note write the same entries. Each machine
 * records what it last saw in each note, and acts only on what has changed since. So one with an older copy undoes nothing.
 */
@NullMarked
package dev.gearloop.memory.importer.notes;

import org.jspecify.annotations.NullMarked;
