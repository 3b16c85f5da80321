/** What the adapters to frameworks have in common. Not public API. */
@NullMarked
package dev.gearloop.host.adapter;

import org.jspecify.annotations.NullMarked;
