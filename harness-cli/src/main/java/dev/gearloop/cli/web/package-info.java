/** The page, and the loopback server behind it. */
@NullMarked
package dev.gearloop.cli.web;

import org.jspecify.annotations.NullMarked;
