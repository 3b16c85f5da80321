package dev.gearloop.memory.tools;

import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.importer.run.Progress;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.UserPaths;
import java.nio.file.Path;

/** A call of one of memory's tools, with what its session may do. */
record Caller(ToolCall call, Access access) {
    String sessionId() {
        return call.session().id();
    }

    Progress progress() {
        return new Progress((done, message) -> call.progress(done, 0, message), call::isCancelled);
    }

    /** Resolves a path that the caller typed. */
    Path path(String typed) {
        if (typed.isBlank()) {
            throw new ToolException("invalid_input", "The path is empty");
        }
        return UserPaths.resolve(call.session().workingDirectory(), typed);
    }
}
