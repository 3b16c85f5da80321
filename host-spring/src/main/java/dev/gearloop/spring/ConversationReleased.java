package dev.gearloop.spring;

/**
 * An application event: a conversation was idle or ended, and Gearloop holds nothing of it any more. A chat memory that is kept
 * in the heap can drop it too.
 *
 * @since 0.2.0
 */
public record ConversationReleased(String conversationId) {}
