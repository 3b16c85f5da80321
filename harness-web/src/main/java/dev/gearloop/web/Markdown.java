package dev.gearloop.web;

import java.util.List;
import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders a model's Markdown so that it can run nothing and load nothing. */
final class Markdown {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")))
            .attributeProviderFactory(context -> (node, tag, attributes) -> attributes.putAll(
                    node instanceof Link ? Map.of("target", "_blank", "rel", "noopener noreferrer") : Map.of()))
            .build();

    private Markdown() {}

    static String html(String text) {
        try {
            Node document = PARSER.parse(text);
            document.accept(new AbstractVisitor() {
                @Override
                public void visit(Image image) {
                    image.insertAfter(new Text("[image: " + image.getDestination() + "]"));
                    image.unlink();
                }
            });
            return RENDERER.render(document);
        } catch (StackOverflowError nestedTooDeep) {
            return "<pre>" + StringEscapeUtils.escapeHtml4(text) + "</pre>";
        }
    }
}
