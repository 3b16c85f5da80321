/** The {@code gearloop} program's entry point and its simple commands. */
@NullMarked
package dev.gearloop.cli;

import org.jspecify.annotations.NullMarked;
