/** Another harness's command hooks, turned into steps and turns. */
@NullMarked
package dev.gearloop.connect.hook;

import org.jspecify.annotations.NullMarked;
