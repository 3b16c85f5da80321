package dev.gearloop.support;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The patterns by which secrets are recognised. In each, the first group is the secret. */
final class SecretRules {

    /** One way in which a secret is written. It is compiled when a text first needs it, since most processes need few. */
    static final class Rule {
        private final String regex;
        private final List<String> hints;
        private final boolean named;
        private volatile @Nullable Pattern compiled;

        private Rule(String regex, List<String> hints, boolean named) {
            this.regex = regex;
            this.hints = hints;
            this.named = named;
        }

        /** Returns the words, in lower case, without any of which the rule cannot match. */
        List<String> hints() {
            return hints;
        }

        /** Returns whether the secret is known by the name before it, which may turn out to be harmless. */
        boolean named() {
            return named;
        }

        Pattern pattern() {
            Pattern pattern = compiled;
            if (pattern == null) {
                pattern = Pattern.compile(regex, Pattern.MULTILINE);
                compiled = pattern;
            }
            return pattern;
        }
    }

    private static final List<String> PASSWORD_WORDS = List.of(
            "passwort",
            "kennwort",
            "mot de passe",
            "contraseña",
            "senha",
            "palavra-passe",
            "wachtwoord",
            "hasło",
            "heslo",
            "lösenord",
            "passord",
            "adgangskode",
            "salasana",
            "jelszó",
            "şifre",
            "пароль",
            "парола",
            "κωδικός πρόσβασης",
            "סיסמה",
            "كلمة المرور",
            "كلمة السر",
            "पासवर्ड",
            "รหัสผ่าน",
            "mật khẩu",
            "kata sandi",
            "密码",
            "密碼",
            "口令",
            "パスワード",
            "暗証番号",
            "비밀번호",
            "암호");
    private static final List<String> KEY_WORDS = List.of(
            "токен",
            "api-ключ",
            "ключ api",
            "clé api",
            "clave api",
            "api-schlüssel",
            "令牌",
            "密钥",
            "金鑰",
            "トークン",
            "apiキー",
            "토큰");

    private static final List<String> OTHER_WORDS =
            Stream.concat(PASSWORD_WORDS.stream(), KEY_WORDS.stream()).toList();
    private static final List<String> ENGLISH_HINTS = List.of("pass", "pwd", "secret", "token", "credential", "key");

    private static final String ENGLISH_NAME =
            "(?i:passw(?:or)?d|passphrase|(?<![a-z])pwd|_pass|secret(?:_key_base)?|token|credentials?|"
                    + "(?:api|access|private|secret|auth|license|signing|encryption|account)[ _-]?key)";
    private static final String OTHER_NAME =
            "(?iu:" + String.join("|", OTHER_WORDS).replace("senha", "(?<!\\p{L})senha") + ")";

    /** What a secret is called, in any language. */
    static final String NAME = "(?:" + ENGLISH_NAME + "|" + OTHER_NAME + ")";

    // Covers shells, YAML, JSON, Markdown's bold and tables, declarations with a type, and full-width signs.
    private static final String GETS =
            "[\"'`*\\]]{0,2}(?:: ?[A-Za-z]{3,10}(?= ?=))?\\h{0,40}(?:=>|:=|[:=：＝](?!=))\\*{0,2}\\h{0,40}";
    private static final String NEXT_CELL = "[`*]{0,2}\\h{0,40}[|\\t]\\h{0,40}";
    private static final String IS =
            "(?iu:(?: (?:for|of|to|für|zum|de|du|del|da|do|voor|для|от|к) [\\p{L}\\d' -]{1,40}?)? (?:is|ist|lautet|est|es|é|è|är|er):? +|\\h?(?:是|为|為|は|는|은)[:：、]?\\h?)";

    // A reference to a secret, a path to one, or the name of its kind is no secret.
    static final String NO_REFERENCE =
            "(?!\\[redacted]|\\[[A-Z]{3,8}]|\\*{3}(?![\\w*])|\\$[{(A-Z_]|[<{%]|[~.]{0,2}/[\\w.-]+/|[A-Za-z_.]{1,80}[(\\[]|(?i:argon2(?:id?|d)?|pbkdf2|true|false|null|none|include|omit|same-origin|required|"
                    + "(?:aes|rsa|sha|hs|rs|es|ed|base|utf|oauth|x)[-.]?\\d{1,5}|\\d{1,5}-?(?:bits?|bytes?|char\\w*))(?!\\w))";

    private static final String WORD = "[^\\s\"'`]";

    // Chinese, Japanese and Korean go on after a value without a space.
    private static final String LATIN_WORD = "[^\\s\"'`\\u3000-\\u9fff\\uac00-\\ud7af\\uff00-\\uffef]";

    /** A word with a digit or a sign in it, which ordinary prose does not have. */
    static final String ODD_WORD = "(?=" + LATIN_WORD + "{0,200}[\\d!@#$%^&*+])" + LATIN_WORD + "{6,}+";

    /** Where a layout only hints at a secret, a date or a name like gray-100 is not taken for one. */
    static final String NO_NAME_OR_DATE =
            "(?!(?:[A-Za-z]{1,20}|\\d{1,4})(?:[-_./](?:[A-Za-z]{1,20}|\\d{1,4})){1,8}[.,;]?(?!" + LATIN_WORD + "))";

    /** A word that is unlike a name or an address: it mixes letters and digits with a sign, or again and again. */
    private static final String PASSWORD_LIKE =
            "(?![\\w.+-]{1,80}@[\\w-]{1,80}\\.|[0-9a-f-]{7,80}\\b)(?=[\\w!@#$%^&*-]{0,80}\\d)"
                    + "(?=[A-Za-z][\\w-]{0,80}[!#$%&]|(?:[A-Za-z]{0,20}\\d{1,20}[A-Za-z]){3})[\\w!@#$%^&*-]{8,}+";

    /** Secrets that can be of any length. Their cost is linear, so they are looked for even in what is not kept. */
    static final List<Rule> SPANS = List.of(
            byForm("(?is)(<private>(?!`| (?:tag|span|element)s?\\b).*?(?:</private>|\\z))", "<private>"),
            byForm(
                    "(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?![`\"',.]| [a-z]{1,12}\\b).*?(?:-----END [A-Z ]{0,50}-----|\\z))",
                    "-----begin"));

    private static final List<Rule> FORMS = List.of(
            byForm("://[^\\s/:@]{0,200}:(?!\\d{1,5}[?#])" + NO_REFERENCE + "([^\\s/]{1,500})@", "://"),
            byForm("https?://(\\w{20,200})@", "://"),
            byForm(
                    "(?:\\bcurl\\b.{0,500}? (?:-u|--user) ?[\"']?[^\\s:]{1,100}:|\\bmysql\\w{0,8} .{0,200}?(?<= )-p[\"']?)"
                            + NO_REFERENCE + "(" + WORD + "{3,}+)",
                    "curl mysql"),
            byForm(
                    "\\b((?:sk-(?=[\\w-]{0,60}\\d)|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza)[\\w-]{16,}+|(?:npm|hf)_[A-Za-z0-9]{30,}+|A[KS]IA[A-Z0-9]{16}\\b)",
                    "sk- k_live k_test ghp_ gho_ ghu_ ghs_ ghr_ github_pat glpat xox aiza npm_ hf_ akia asia"),
            // A JSON Web Token begins only at the start of a run of its characters, so each run is read once.
            byForm("(?<![\\w-])(eyJ[\\w-]{8,}+\\.eyJ[\\w-]{8,}+\\.[\\w-]*+)", "eyj"),
            byForm(
                    "(?i)(?:authorization[\"']?: *[\"']?(?:basic|token|bearer) +|\\bbearer +(?=[\\w.~+/-]{0,60}\\d))"
                            + NO_REFERENCE + "([\\w.~+/=-]{8,}+)",
                    "authorization bearer"));

    private static final Rule ANY_KEY = byName(
            "[A-Z]_KEY" + GETS + "[\"']?" + NO_REFERENCE + "((?=" + WORD + "{12})" + ODD_WORD + ")", List.of("_key"));

    // After an English name and a plain sign, a value goes on to the next space whatever its script.
    private static final Rule IN_ANY_SCRIPT = byName(
            ENGLISH_NAME + "\\h?[:=]\\h{0,40}" + NO_REFERENCE + "((?=[A-Za-z\\d]" + WORD + "{0,200}[\\d!@#$%^&*+])"
                    + WORD + "{6,}+)",
            ENGLISH_HINTS);

    // The languages have rules of their own, so that English text is not searched for forty other words.
    static final List<Rule> VALUES = Stream.of(
                    FORMS,
                    afterName(ENGLISH_NAME, ENGLISH_HINTS),
                    afterName(OTHER_NAME, OTHER_WORDS),
                    List.of(ANY_KEY, IN_ANY_SCRIPT))
            .flatMap(List::stream)
            .toList();

    private SecretRules() {}

    private static List<Rule> afterName(String name, List<String> hints) {
        String inElement = "<" + name + ">" + NO_REFERENCE + "([^<\\s]{3,2000})</";
        String inQuotes = name + GETS + "[\"']" + NO_REFERENCE + "([^\"'\\n]{3,2000})[\"']";
        String inOtherQuotes = name + GETS + "[“„«「]\\h?" + NO_REFERENCE + "([^“”»」\\n]{3,2000})[“”»」]";
        String inVariable = "(?:" + name
                + "=(?![a-z_]{1,80}[,)])|(?:PASSWORD|SECRET|TOKEN|_PASS): +(?=\\S+\\s*$))(?!(?<=(?i:token)=)\\d{1,6}\\b)"
                + NO_REFERENCE + "(" + WORD + "{3,}+)";
        String inProse = "(?:" + name + "(?:" + GETS + "|" + IS + ")|--" + name + " +)[`\"'「]?" + NO_REFERENCE + "("
                + ODD_WORD + ")";
        String inNextCell =
                name + "(?:" + NEXT_CELL + "| [—–] )`?" + NO_REFERENCE + NO_NAME_OR_DATE + "(" + ODD_WORD + ")";
        String nearby =
                name + "(?![\\w-])[^\\n]{0,30}?\\n?\\h{0,8}(?<=[\\s:：])" + NO_REFERENCE + "(" + PASSWORD_LIKE + ")";
        return Stream.of(inElement, inQuotes, inOtherQuotes, inVariable, inProse, inNextCell, nearby)
                .map(pattern -> byName(pattern, hints))
                .toList();
    }

    private static Rule byForm(String pattern, String hints) {
        return new Rule(pattern, List.of(hints.split(" ")), /* named= */ false);
    }

    private static Rule byName(String pattern, List<String> hints) {
        return new Rule(pattern, hints, /* named= */ true);
    }
}
