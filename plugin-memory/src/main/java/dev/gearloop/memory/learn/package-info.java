/** The work that needs a model: consolidation, refreshing and reranking. */
@NullMarked
package dev.gearloop.memory.learn;

import org.jspecify.annotations.NullMarked;
