package dev.gearloop.memory.status;

import java.io.IOException;
import java.util.List;

/** What a status says of the place where entries are kept. */
public interface StoreHealth {
    /** Each names its remedy. */
    List<String> problems() throws IOException;

    /** Returns what the user should know, and may choose to leave as it is. */
    List<String> notices();
}
