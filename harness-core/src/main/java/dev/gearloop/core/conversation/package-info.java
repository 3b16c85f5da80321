/** The agent loop and the turns that it runs. */
@NullMarked
package dev.gearloop.core.conversation;

import org.jspecify.annotations.NullMarked;
