/** Plumbing that the host and the bundled plugins share. It is not public API: a plugin bundles its own copy. */
@NullMarked
package dev.gearloop.support;

import org.jspecify.annotations.NullMarked;
