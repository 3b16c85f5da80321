package dev.gearloop.api;

/**
 * The end of a session in this process. It may be resumed later, under the same id.
 *
 * @since 0.2.0
 */
public interface SessionEnd {
    Session session();
}
