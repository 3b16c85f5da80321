/** The page, and the server behind it. */
@NullMarked
package dev.gearloop.web;

import org.jspecify.annotations.NullMarked;
