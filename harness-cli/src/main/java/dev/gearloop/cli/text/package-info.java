/** Tools and their arguments as people read and type them. */
@NullMarked
package dev.gearloop.cli.text;

import org.jspecify.annotations.NullMarked;
