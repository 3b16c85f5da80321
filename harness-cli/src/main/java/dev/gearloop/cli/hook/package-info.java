/** Claude Code's hook events, as steps and turn ends. */
@NullMarked
package dev.gearloop.cli.hook;

import org.jspecify.annotations.NullMarked;
