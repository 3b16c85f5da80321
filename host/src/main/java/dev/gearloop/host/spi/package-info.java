/** What Gearloop's own modules around the host plug into. Not public API. */
@NullMarked
package dev.gearloop.host.spi;

import org.jspecify.annotations.NullMarked;
