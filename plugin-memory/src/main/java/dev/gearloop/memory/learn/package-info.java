/** Having a model turn episodes into facts, and merge facts that overlap. */
@NullMarked
package dev.gearloop.memory.learn;

import org.jspecify.annotations.NullMarked;
