package dev.gearloop.core.history;

/**
 * What requests cost, as their provider counts it.
 *
 * @param cached the part of the input that was read from the provider's cache
 * @param output with the reasoning
 */
public record TokenCount(long input, long cached, long output) {
    public static final TokenCount NONE = new TokenCount(0, 0, 0);

    public TokenCount plus(TokenCount other) {
        return new TokenCount(input + other.input, cached + other.cached, output + other.output);
    }
}
