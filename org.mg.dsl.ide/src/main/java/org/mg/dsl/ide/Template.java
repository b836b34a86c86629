package org.mg.dsl.ide;

import java.util.List;

/**
 * A statement with placeholders, which completion offers wherever its keyword can stand.
 *
 * @param snippet in the protocol's syntax, with a tab for each level of indentation
 */
record Template(String name, String keyword, String description, String snippet) {
    private static final List<Template> ALL = List.of(
            new Template("def", "def", "A def of one expression", "def ${1:name}(${2:a}: tensor[${3:m x n}]) = ${4:a}"),
            new Template(
                    "defblock",
                    "def",
                    "A def of several statements",
                    "def ${1:name}(${2:a}: tensor[${3:m x n}]) {\n\tlet ${4:result} = ${5:a}\n\treturn ${4:result}\n}"),
            new Template("for", "for", "A counted loop", "for ${1:i} in range(${2:10}) {\n\t$0\n}"),
            new Template("while", "while", "A loop with a condition", "while ${1:false} {\n\t$0\n}"),
            new Template("ifelse", "if", "An if with an else", "if ${1:true} {\n\t${2:}\n} else {\n\t$0\n}"),
            new Template(
                    "test",
                    "test",
                    "A test, which mgc test runs",
                    "test \"${1:name}\" {\n\tassert close(${2:sqrt(4)}, ${3:2})\n}"),
            new Template("matrix", "let", "A matrix, written out", "let ${1:a} = [[${2:1, 2}], [${3:3, 4}]]"),
            new Template("descent", "for", "A loop that minimises a loss", """
                    let ${1:w} = ${2:zeros(3, 1)}
                    for step in range(${3:100}) {
                    \tlet loss = ${4:mean((w - 1) ** 2)}
                    \tlet ${1:w} = ${1:w} - ${5:0.1} * grad(loss, ${1:w})
                    }"""));

    static List<Template> startingWith(String keyword) {
        return ALL.stream().filter(template -> template.keyword.equals(keyword)).toList();
    }
}
