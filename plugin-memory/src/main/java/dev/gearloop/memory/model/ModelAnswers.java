package dev.gearloop.memory.model;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what a model answered. */
public final class ModelAnswers {

    private static final int MAX_LENGTH = 200_000;

    private ModelAnswers() {}

    /** Finds the JSON in an answer: models like to put a fence or a sentence around it. */
    public static JsonNode jsonIn(String text, char open, char close) {
        String answer = text.length() > MAX_LENGTH ? "" : text.replaceFirst("(?s)^.*</think>", "");
        try {
            return JsonMapper.shared().readTree(answer.substring(answer.indexOf(open), answer.lastIndexOf(close) + 1));
        } catch (JacksonException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("its answer is not JSON", e);
        }
    }
}
