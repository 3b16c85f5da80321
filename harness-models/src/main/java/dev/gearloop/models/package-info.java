/** Model providers. */
@NullMarked
package dev.gearloop.models;

import org.jspecify.annotations.NullMarked;
