package dev.gearloop.host.internal.schema;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.networknt.schema.path.NodePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Of the errors in the branches of an {@code anyOf} or {@code oneOf}, keeps those of the branch that the value names. */
final class BranchErrors {
    private static final Set<String> CHOICES = Set.of("anyOf", "oneOf");

    /** A choice in the schema, at one place in the value. */
    private record Choice(String inSchema, String inValue) {}

    private record Branch(Choice choice, Object index) {}

    private BranchErrors() {}

    static List<com.networknt.schema.Error> relevant(List<com.networknt.schema.Error> errors) {
        Set<Branch> failed =
                errors.stream().flatMap(error -> branchesOf(error).stream()).collect(toSet());
        Set<Branch> otherKinds =
                errors.stream().flatMap(error -> ruledOutBy(error).stream()).collect(toSet());
        Set<Choice> named = failed.stream()
                .filter(branch -> !otherKinds.contains(branch))
                .map(Branch::choice)
                .collect(toSet());
        // Where the value names no branch, the wrong kind is the one error that helps.
        return errors.stream()
                .filter(error -> branchesOf(error).stream()
                        .filter(otherKinds::contains)
                        .allMatch(branch -> !named.contains(branch.choice())
                                && ruledOutBy(error).equals(Optional.of(branch))))
                .toList();
    }

    /** Returns the branch whose own constant property the value contradicts. */
    private static Optional<Branch> ruledOutBy(com.networknt.schema.Error error) {
        boolean isConstant = "const".equals(error.getKeyword())
                || ("enum".equals(error.getKeyword()) && error.getSchemaNode().size() == 1);
        String owner =
                prefix(error.getInstanceLocation(), error.getInstanceLocation().getNameCount() - 1);
        return branchesOf(error).stream()
                .filter(branch -> isConstant && branch.choice().inValue().equals(owner))
                .reduce((outer, inner) -> inner);
    }

    private static List<Branch> branchesOf(com.networknt.schema.Error error) {
        NodePath path = error.getEvaluationPath();
        List<Branch> branches = new ArrayList<>();
        int depthInValue = 0;
        for (int step = 0; step < path.getNameCount() - 1; step++) {
            Object keyword = path.getElement(step);
            if (CHOICES.contains(keyword.toString())) {
                Choice choice = new Choice(prefix(path, step + 1), prefix(error.getInstanceLocation(), depthInValue));
                branches.add(new Branch(choice, path.getElement(++step)));
            } else if (keyword.toString().matches("properties|patternProperties|prefixItems")) {
                depthInValue++;
                step++;
            } else if (keyword.toString().matches("items|additionalProperties")) {
                depthInValue++;
            }
        }
        return branches;
    }

    private static String prefix(NodePath path, int length) {
        return IntStream.range(0, Math.min(length, path.getNameCount()))
                .mapToObj(step -> "/" + path.getElement(step))
                .collect(joining());
    }
}
