package dev.gearloop.support;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with its secrets taken out. Secrets are known by their form or by the name that they are given, never by looking
 * random, so that hashes and ids stay.
 */
public record Redaction(String text, int count) {
    private static final String MARK = "[redacted]";
    private static final String PASSWORD = "(?:passw(?:or)?d|passphrase|(?<![a-z])pwd|_pass)";
    private static final String NAME = "(?i:" + PASSWORD
            + "|secret(?:_key_base)?|token|credentials?|(?:api|access|private|secret|auth|license|signing|encryption|account)[ _-]?key)";
    // Covers shells, YAML, JSON, Markdown's bold, and declarations with a type.
    private static final String GETS =
            "[\"'*\\]]{0,2}(?:: ?[A-Za-z]{3,10}(?= ?=))? {0,40}(?:=>|:=|[:=](?!=))\\*{0,2} {0,40}";
    // A reference to a secret, a path to one, or the name of its kind is no secret.
    private static final String NO_REFERENCE =
            "(?!\\[redacted]|\\$[{(A-Z_]|[<{%]|[~.]{0,2}/[\\w.-]+/|[A-Za-z_.]{1,80}[(\\[]|(?i:true|false|null|none|include|omit|same-origin|required|"
                    + "(?:aes|rsa|sha|hs|rs|es|ed|base|utf|oauth|x)[-.]?\\d{1,5}|\\d{1,5}-?(?:bits?|bytes?|char\\w*))\\b)";
    private static final String WORD = "[^\\s\"'`]";
    private static final String ODD_WORD = "(?=" + WORD + "{0,200}[\\d!@#$%^&*+])" + WORD + "{6,}+";

    /** The pattern's one group is the secret. It runs only on text that holds one of the hints. */
    private record Rule(Pattern pattern, List<String> hints) {
        Rule(String pattern, String hints) {
            this(Pattern.compile(pattern, Pattern.MULTILINE), List.of(hints.split(" ")));
        }
    }

    private static final String NAME_HINTS = "pass pwd secret token credential key";
    private static final List<Rule> RULES = List.of(
            new Rule("(?is)(<private>(?!`| (?:tag|span|element)s?\\b).*?(?:</private>|\\z))", "<private>"),
            new Rule(
                    "(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?![`\"',.]| [a-z]{1,12}\\b).*?(?:-----END [A-Z ]{0,50}-----|\\z))",
                    "-----begin"),
            new Rule("://[^\\s/:@]{0,200}:(?!\\d{1,5}[?#])" + NO_REFERENCE + "([^\\s/]{1,500})@", "://"),
            new Rule("https?://(\\w{20,200})@", "://"),
            new Rule(
                    "(?:\\bcurl\\b.{0,500}? (?:-u|--user) ?[\"']?[^\\s:]{1,100}:|\\bmysql\\w{0,8} .{0,200}?(?<= )-p[\"']?)"
                            + NO_REFERENCE + "(" + WORD + "{3,}+)",
                    "curl mysql"),
            new Rule("<" + NAME + ">" + NO_REFERENCE + "([^<\\s]{3,2000})</", NAME_HINTS),
            new Rule(
                    "\\b((?:sk-(?=[\\w-]{0,60}\\d)|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza)[\\w-]{16,}+|(?:npm|hf)_[A-Za-z0-9]{30,}+|A[KS]IA[A-Z0-9]{16}\\b|eyJ[\\w-]{8,4000}+\\.eyJ[\\w-]{8,}+\\.[\\w-]*+)",
                    "sk- k_live k_test ghp_ gho_ ghu_ ghs_ ghr_ github_pat glpat xox aiza npm_ hf_ akia asia eyj"),
            new Rule(
                    "(?i)(?:authorization[\"']?: *[\"']?(?:basic|token|bearer) +|\\bbearer +(?=[\\w.~+/-]{0,60}\\d))"
                            + NO_REFERENCE + "([\\w.~+/=-]{8,}+)",
                    "authorization bearer"),
            new Rule(NAME + GETS + "[\"']" + NO_REFERENCE + "([^\"'\\n]{3,2000})[\"']", NAME_HINTS),
            new Rule(
                    "(?:" + NAME
                            + "=(?![a-z_]{1,80}[,)])|(?:PASSWORD|SECRET|TOKEN|_PASS): +(?=\\S+\\s*$))(?!(?<=(?i:token)=)\\d{1,6}\\b)"
                            + NO_REFERENCE + "(" + WORD + "{3,}+)",
                    NAME_HINTS),
            new Rule("[A-Z]_KEY" + GETS + "[\"']?" + NO_REFERENCE + "((?=" + WORD + "{12})" + ODD_WORD + ")", "_key"),
            new Rule(
                    "(?:" + NAME + "(?:" + GETS + "|(?: (?:for|of|to) [\\w -]{1,40}?)? is:? +)|--" + NAME + " +)[`\"']?"
                            + NO_REFERENCE + "(" + ODD_WORD + ")",
                    NAME_HINTS));

    public static Redaction of(String original) {
        String lower = original.toLowerCase(Locale.ROOT);
        String text = original;
        int count = 0;
        for (Rule rule : RULES) {
            if (rule.hints().stream().anyMatch(lower::contains)) {
                StringBuilder clean = new StringBuilder();
                int copied = 0;
                for (Matcher secret = rule.pattern().matcher(text); secret.find(); count++) {
                    clean.append(text, copied, secret.start(1)).append(MARK);
                    copied = secret.end(1);
                }
                text = clean.append(text, copied, text.length()).toString();
            }
        }
        return new Redaction(text, count);
    }

    public boolean leavesNothing() {
        return text.replace(MARK, "").isBlank();
    }
}
