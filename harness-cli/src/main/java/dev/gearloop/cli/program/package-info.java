/** What all commands share: the harness, the standard streams and the ways of showing results. */
@NullMarked
package dev.gearloop.cli.program;

import org.jspecify.annotations.NullMarked;
