/** A folder that the steps of a pipeline share, compatible with agentctl's. Nothing in this plugin is public Java API. */
@NullMarked
package dev.gearloop.workspace;

import org.jspecify.annotations.NullMarked;
