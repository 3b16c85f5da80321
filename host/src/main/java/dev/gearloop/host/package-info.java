/** What a harness embeds. Start at {@link dev.gearloop.host.Host}. Packages under {@code internal} are not API. */
@NullMarked
package dev.gearloop.host;

import org.jspecify.annotations.NullMarked;
