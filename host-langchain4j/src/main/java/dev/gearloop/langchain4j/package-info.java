/** The host inside LangChain4j. Start at {@link dev.gearloop.langchain4j.Gearloop}. */
@NullMarked
package dev.gearloop.langchain4j;

import org.jspecify.annotations.NullMarked;
