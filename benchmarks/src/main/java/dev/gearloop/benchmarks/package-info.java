/** Benchmarks. They print figures and assert none; docs/benchmarks.md has the methods. */
@NullMarked
package dev.gearloop.benchmarks;

import org.jspecify.annotations.NullMarked;
