/**
 * What a plugin compiles against. Start at {@link dev.gearloop.api.PluginFactory} and {@link dev.gearloop.api.Tool}.
 *
 * <p>Plugins implement {@code PluginFactory} and {@code Plugin}. The interfaces that callbacks receive are implemented by
 * the host alone and may gain methods in any release; enums may gain constants. Nothing is null unless it is marked
 * {@code @Nullable}.
 */
@NullMarked
package dev.gearloop.api;

import org.jspecify.annotations.NullMarked;
