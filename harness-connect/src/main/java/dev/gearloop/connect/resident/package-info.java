/** The background host that answers a home's hooks. */
@NullMarked
package dev.gearloop.connect.resident;

import org.jspecify.annotations.NullMarked;
