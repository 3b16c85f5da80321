/** What can be done to memory, whichever tool or hook asks. */
@NullMarked
package dev.gearloop.memory.service;

import org.jspecify.annotations.NullMarked;
