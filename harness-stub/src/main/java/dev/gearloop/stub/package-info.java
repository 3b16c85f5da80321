/** Tests a plugin on the real host, with a manual clock and a scripted model. Start at {@link dev.gearloop.stub.StubHarness}. */
@NullMarked
package dev.gearloop.stub;

import org.jspecify.annotations.NullMarked;
