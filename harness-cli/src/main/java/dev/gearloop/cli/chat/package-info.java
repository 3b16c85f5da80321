/** The chat in a terminal or a pipe. */
@NullMarked
package dev.gearloop.cli.chat;

import org.jspecify.annotations.NullMarked;
