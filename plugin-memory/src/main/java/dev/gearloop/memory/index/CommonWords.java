package dev.gearloop.memory.index;

/** Words in which anything at all is asked for or acknowledged. A search uses them; they make no entry relevant. */
final class CommonWords {
    static final String ALL = """
            write make made need want help use get got give please pls tell told show know like think thought let go went
            look see try take put say said ask explain find work remind remember happen talk discuss done mean suppose
            thanks thank thx ok okay yes yeah yep nope sure hi hello hey btw fyi cool nice fine perfect great good ahead
            continue proceed sorry actually exactly really just also still already maybe well right now
            can will may might must shall something anything everything someone anyone thing one two way time day today
            much many lot next first last new short big small high low long best better every always never
            team main people world name number year week place part kind type user project start end point case
            whats dont cant im 什么 我们 你们 可以 怎么 这个 那个 一个 时候 请问 帮我
            """;

    private CommonWords() {}
}
