package dev.gearloop.memory.sync;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import dev.gearloop.support.UserPaths;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.eclipse.jgit.transport.URIish;

/** Where a remote is, and how to speak of it without its login. */
record RemoteAddress(URIish uri) {
    private static final Pattern CERTIFICATE = Pattern.compile("(?i)certificate|\\bSSL: |CAfile");
    private static final Pattern LOGIN = Pattern.compile(
            "(?i)not authorized|authenticat|could not read (username|password)|permission denied|not permitted|host key verification|forbidden|(error:|HTTP|code|response) 40[137]\\b");
    private static final Pattern MISSING =
            Pattern.compile("(?i)not found|does not appear to be a git repository|not a git repository");
    private static final int MAX_DETAIL = 300;

    static RemoteAddress parse(String url) {
        URIish uri;
        try {
            uri = new URIish(UserPaths.expandHome(url));
        } catch (URISyntaxException e) {
            throw new ToolException("sync_failed", "memory.remote is not a git URL: " + e.getReason(), e);
        }
        if (!uri.isRemote() && !Path.of(uri.getPath()).isAbsolute()) {
            throw new ToolException("sync_failed", "memory.remote must be a git URL or a full path, not '" + uri + "'");
        }
        return new RemoteAddress(uri);
    }

    boolean isFolder() {
        return !uri.isRemote();
    }

    /** Returns the name under which this machine records what it last agreed on with this remote. */
    String syncedReference() {
        return "refs/gearloop/synced/" + Ids.derived(uri.setPass(null).toString());
    }

    /** Puts what git said into the error that names the remedy. */
    ToolException failure(String said) {
        // A token can stand in place of the user's name.
        String detail = Texts.oneLine(
                Redaction.of(said.replaceAll("://[^/\\s]*@", "://")).text(), MAX_DETAIL);
        if (CERTIFICATE.matcher(detail).find()) {
            return new ToolException(
                    "sync_certificate",
                    "The certificate of " + this + " is not trusted (" + detail
                            + "). If it is from a private authority, name that one's file in git's http.sslCAInfo");
        }
        if (LOGIN.matcher(detail).find()) {
            return new ToolException(
                    "sync_login",
                    this + " wants a login (" + detail
                            + "). Set memory.token or a git credential helper; for ssh, check that ssh connects without asking anything");
        }
        if (MISSING.matcher(detail).find()) {
            return missing(detail);
        }
        return new ToolException(
                "sync_offline",
                this + " is offline or does not answer (" + detail
                        + "). Memory stays safe on this machine, and syncs when it can");
    }

    ToolException missing(String detail) {
        return new ToolException(
                "sync_no_remote",
                "There is no repository at " + this + " (" + detail
                        + "). Create it, or fix memory.remote. Memory stays safe on this machine");
    }

    ToolException unsupported(String cause) {
        return new ToolException(
                "sync_unsupported",
                "Memory cannot sync with " + this + ", because " + cause
                        + ". It was left untouched. Use a repository made with: git init --bare --object-format=sha1");
    }

    /** Throws unless a refused push only lost a race for the branch. */
    static void requireLostRace(String reason) {
        if (!reason.matches("(?is).*(\\block|update ref|incorrect old value).*")) {
            throw new ToolException("sync_failed", "The remote refused the push: " + Texts.oneLine(reason, MAX_DETAIL));
        }
    }

    @Override
    public String toString() {
        return uri.setPass(null).setUser(null).toString();
    }
}
