/** What a step is given, without a model and without the network. */
@NullMarked
package dev.gearloop.memory.recall;

import org.jspecify.annotations.NullMarked;
