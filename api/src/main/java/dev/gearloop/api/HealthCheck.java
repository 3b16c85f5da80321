package dev.gearloop.api;

/**
 * Collects what a plugin says of its own state, for a person who asks what is wrong. Thread-safe.
 *
 * @since 0.2.0
 */
public interface HealthCheck {
    /** How much a finding matters. */
    enum Severity {
        OK,
        /** Something deserves a look, or is configured and has not happened yet. */
        WARNING,
        /** Something was tried, and does not work. */
        FAILURE
    }

    /** Reports one finding as one line. Unless all is well, it should end with the remedy. */
    void report(Severity severity, String finding);
}
