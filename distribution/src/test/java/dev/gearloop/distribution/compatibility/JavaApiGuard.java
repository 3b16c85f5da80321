package dev.gearloop.distribution.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that was written or compiled against the release's public packages still compiles and links. */
class JavaApiGuard {
    @ParameterizedTest
    @CsvSource({"api, dev.gearloop.api", "host, dev.gearloop.host", "harness-stub, dev.gearloop.stub"})
    void publicPackageHasNoBinaryOrSourceBreak(String module, String publicPackage) {
        List<JApiClass> classes = compare(module, publicPackage);
        List<JApiClass> broken = classes.stream()
                .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                .collect(Collectors.toCollection(ArrayList::new));

        assertThat(classes)
                .as("released classes that were compared")
                .anyMatch(type -> type.getChangeStatus() != JApiChangeStatus.NEW);
        assertThat(broken).withFailMessage(() -> describe(broken)).isEmpty();
    }

    private static List<JApiClass> compare(String module, String publicPackage) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.getFilters().getIncludes().add(new JavadocLikePackageFilter(publicPackage, /* exclusive= */ true));
        String jar = module + "/target/" + module + ".jar";
        return new JarArchiveComparator(options)
                .compare(
                        new JApiCmpArchive(Release.CHECKOUT.resolve(jar).toFile(), "released"),
                        new JApiCmpArchive(Path.of("..", jar).toFile(), "today"));
    }

    private static String describe(List<JApiClass> broken) {
        Options options = Options.newDefault();
        options.setOutputOnlyModifications(true);
        return new StdoutOutputGenerator(options, new ArrayList<>(broken)).generate();
    }
}
