package dev.gearloop.connect.setup;

import java.nio.file.Path;
import tools.jackson.core.JacksonException;

/**
 * Our part of one of a harness's files. Both ways take and return the file's whole text, which is empty if there is no file.
 * They throw a {@link JacksonException} or an {@link IllegalArgumentException} for a file that cannot be understood.
 */
interface Edit {
    Path file();

    /** Says what our part is, for the user. */
    String subject();

    String add(String text);

    String remove(String text);
}
