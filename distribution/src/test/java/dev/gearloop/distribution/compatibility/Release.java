package dev.gearloop.distribution.compatibility;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;

/** The released commit, which {@code .ci/compatibility} has checked out and built. */
final class Release {
    static final Path CHECKOUT =
            Path.of(requireNonNull(System.getProperty("gearloop.release"), "Run the guards with .ci/compatibility"));
    static final Path INSTALLATION = CHECKOUT.resolve("distribution/target/gearloop");

    private Release() {}
}
