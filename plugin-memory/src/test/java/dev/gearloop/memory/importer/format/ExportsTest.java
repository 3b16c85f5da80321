package dev.gearloop.memory.importer.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The data exports of other assistants and memories. */
class ExportsTest extends MemoryFixture {
    private static final String CHATGPT = """
            [{"title":"Trip","create_time":1754042400.123456,"conversation_id":"c","current_node":"e","mapping":{
              "root":{"message":null,"parent":null},
              "s":{"parent":"root","message":{"author":{"role":"system"},"content":{"content_type":"text","parts":["Noise"]}}},
              "p":{"parent":"s","message":{"author":{"role":"user"},"content":{"content_type":"user_editable_context","user_profile":"Noise"}}},
              "a":{"parent":"p","message":{"author":{"role":"user"},"create_time":null,"content":{"content_type":"multimodal_text","parts":[{"content_type":"image_asset_pointer"},"Where to?"]}}},
              "c":{"parent":"a","message":{"author":{"role":"assistant"},"recipient":"web","content":{"content_type":"text","parts":["Noise"]}}},
              "d":{"parent":"c","message":{"author":{"role":"tool"},"content":{"content_type":"text","parts":["Noise"]}}},
              "e":{"parent":"d","message":{"author":{"role":"assistant"},"recipient":"all","create_time":1754042460.5,"content":{"content_type":"text","parts":["\\ue200entity\\ue202[\\"city\\",\\"Lisbon\\",0]\\ue201\\ue200cite\\ue202turn0\\ue201"]}}},
              "b":{"parent":"a","message":{"author":{"role":"assistant"},"content":{"content_type":"text","parts":["Abandoned"]}}}}}]""";

    private Path zip(Map<String, String> files) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve("export.zip")))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue().getBytes(UTF_8));
            }
        }
        return folder.resolve("export.zip");
    }

    /** Changes the size that an archive states for its only file. */
    private static Path stating(int size, Path zip) throws IOException {
        byte[] bytes = Files.readAllBytes(zip);
        int directory = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, size);
        return Files.write(zip, bytes);
    }

    @Test
    void chatGptGivesTheBranchThatWasKept() throws IOException {
        importFrom(write("conversations.json", CHATGPT));
        assertThat(main.value("memory_search", Map.of("query", "")).path("hits"))
                .extracting(hit ->
                        hit.path("at").asString() + " " + hit.path("text").asString())
                .containsExactly("2025-08-01T10:01:00.500Z Lisbon", "2025-08-01T10:00:00.123Z Where to?");
    }

    @Test
    void zipGivesItsConversationsAndNamesItsOtherFiles() throws IOException {
        Path export = zip(Map.of(
                "conversations-000.json",
                CHATGPT,
                "user.json",
                "{\"email\":\"a@example.invalid\"}",
                "chat.html",
                "Noise"));
        assertThat(importText(export)).contains("Imported 2", "export.zip/user.json: it is of no known format");
    }

    @Test
    void archiveThatUnpacksPastTheLimitIsRefused() throws IOException {
        assertThat(importText(stating(Integer.MAX_VALUE, zip(Map.of("conversations.json", CHATGPT)))))
                .contains("limit of 2 GB");
    }

    @Test
    void archiveThatUnderstatesItsSizeIsRefused() throws IOException {
        assertThat(importText(stating(100, zip(Map.of("conversations.json", CHATGPT)))))
                .contains("more than the archive states");
    }

    @Test
    void exportThatIsCutOffKeepsWhatCameBefore() throws IOException {
        String cut = CHATGPT.substring(0, CHATGPT.length() - 1) + ",{\"mapping\":{\"a";
        assertThat(importText(write("conversations.json", cut))).contains("Imported 2", "cut off");
    }

    @Test
    void conversationPastTheLimitDoesNotStopTheOthers() throws IOException {
        String huge = "[{\"mapping\":{\"a\":[" + "0,".repeat(2_000_000) + "0]}}," + CHATGPT.substring(1);
        assertThat(importText(write("conversations.json", huge)))
                .contains("Imported 2", "item 1: it is larger than the limit");
    }

    @Test
    void claudeAiGivesTheBranchThatWasKept() throws IOException {
        importFrom(write("conversations.json", """
                [{"uuid":"c","created_at":"2026-08-01T10:00:00.123456Z","chat_messages":[
                  {"uuid":"a","sender":"human","text":"Where to?","content":[],"parent_message_uuid":"00000000-0000-4000-8000-000000000000","attachments":[{"extracted_content":"Noise"}]},
                  {"uuid":"b","sender":"assistant","text":"Abandoned","parent_message_uuid":"a"},
                  {"uuid":"c","sender":"assistant","text":"Noise Lisbon","content":[{"type":"thinking","thinking":"Noise"},{"type":"text","text":"Lisbon"}],"parent_message_uuid":"a"}]}]"""));
        assertThat(search(main, "")).containsExactlyInAnyOrder("Where to?", "Lisbon");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"results\":[{\"id\":\"1\",\"memory\":\"Likes tea\",\"created_at\":\"2024-07-26T10:29:36.630547-07:00\",\"updated_at\":null}]}",
                "[\n{\"id\":\"1\",\"memory\":\"Likes tea\"}\n]",
                "{\n\"user\":{},\"memories\":[{\"content\":\"Likes tea\",\"state\":\"active\"},{\"content\":\"Noise\",\"state\":\"deleted\"}]}"
            })
    void mem0MemoryBecomesAFact(String export) throws IOException {
        importFrom(write("export.json", export));
        assertThat(semanticEntries()).containsExactly("Likes tea");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"role\":\"system\",\"content\":\"Noise\"},{\"role\":\"user\",\"content\":\"Hello\"},{\"role\":\"assistant\",\"content\":null},{\"role\":\"tool\",\"content\":\"Noise\"}]",
                "\uFEFF[\r\n {\"Role\": \"User\", \"Content\": [{\"type\":\"text\",\"text\":\"Hello\"}]}\r\n]",
                "{\"messages\":[{\"role\":\"system\",\"text\":\"Noise\"},{\"sender\":\"Support\",\"text\":\"Hello\"}]}",
                "[{\"speaker\":\"User\",\"text\":\"Hello\",\"at\":\"18 May 2023\"}]"
            })
    void arrayOfMessagesGivesWhatWasSaid(String messages) throws IOException {
        importFrom(write("chat.json", messages));
        assertThat(search(main, "")).containsExactly("Hello");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{\"type\":\"unheard-of\"}", "[{\"price\":4}]", "name,price"})
    void inputThatGivesNothingIsAnErrorThatListsTheFormats(String content) throws IOException {
        assertThat(importText(write("data.json", content)))
                .contains("Nothing could be imported: data.json", "The known formats are");
    }

    @Test
    void otherJsonInAFolderIsNamedAndLeftOut() throws IOException {
        write("vault/a.md", "Text");
        write("vault/labels.json", "[{\"text\":\"Noise\"}]");
        write("vault/limits.json", "{\"memory\":\"512Mi\"}");
        write("vault/rates.json", "[{\"from\":\"EUR\",\"value\":\"1.08\"}]");
        write("vault/photo.png", "");
        assertThat(importText(folder.resolve("vault")))
                .contains("Imported 1", "4 files gave nothing", "labels.json", "photo.png");
    }

    @Test
    void repeatedMessageIsKeptEachTime() throws IOException {
        String done = "{\"role\":\"assistant\",\"content\":\"Done\"}";
        assertThat(importText(write("chat.json", "[" + done + "," + done + "]")))
                .startsWith("Imported 2");
    }

    @Test
    void promptMaySpeakOfATag() throws IOException {
        importFrom(write("chat.json", "[{\"role\":\"user\",\"content\":\"What is <system-reminder> for?\"}]"));
        assertThat(search(main, "")).containsExactly("What is <system-reminder> for?");
    }

    private List<String> texts() {
        return main.value("memory_search", Map.of("query", "")).path("hits").findValuesAsString("text");
    }

    @Test
    void emptyFirstRecordDoesNotHideAFilesFormat() throws IOException {
        importFrom(zip(Map.of("conversations-001.json", "[{}," + CHATGPT.substring(1))));
        assertThat(texts()).containsExactly("Lisbon", "Where to?");
    }

    @Test
    void chatGptsOlderCitationsAndFramesAreLeftOut() throws IOException {
        importFrom(write(
                "conversations.json", CHATGPT.replace("Where to?", ":::writing{id=1}\\nWhere【11†source】 to?\\n:::")));
        assertThat(texts()).contains("Where to?");
    }

    @Test
    void claudeAisMessagesMayBeOutOfOrderDictatedOrWithoutTheirParent() throws IOException {
        importFrom(write("conversations.json", """
      [{"uuid":"c","chat_messages":[
        {"uuid":"1","parent_message_uuid":"root","sender":"human","created_at":"2025-08-01T10:00:00Z","content":[{"type":"voice_note","text":"First"}]},
        {"uuid":"2","parent_message_uuid":"1","sender":"assistant","created_at":"2025-08-01T10:01:00Z","text":"Second"},
        {"uuid":"4","parent_message_uuid":"3","sender":"assistant","created_at":"2025-08-01T10:03:00Z","text":"Fourth"},
        {"uuid":"3","parent_message_uuid":"gone","sender":"human","created_at":"2025-08-01T10:02:00Z","text":"Third"}]}]"""));
        assertThat(texts()).containsExactly("Fourth", "Third", "Second", "First");
    }

    @Test
    void mem0sDatesMayBeInCamelCase() throws IOException {
        importFrom(write(
                "mem0.json",
                "{\"results\":[{\"id\":\"2\",\"memory\":\"Likes tea\",\"createdAt\":\"2024-05-01T10:00:00.000Z\"}]}"));
        assertThat(main.value("memory_search", Map.of("query", "tea"))
                        .at("/hits/0/at")
                        .asString())
                .startsWith("2024-05-01");
    }
}
