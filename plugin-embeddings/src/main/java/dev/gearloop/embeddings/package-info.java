/** Provides an embedding service: a bundled model, or an endpoint that the user names. */
@NullMarked
package dev.gearloop.embeddings;

import org.jspecify.annotations.NullMarked;
