/** Sessions, and the dispatch of their hooks and tool calls. */
@NullMarked
package dev.gearloop.host.internal.session;

import org.jspecify.annotations.NullMarked;
