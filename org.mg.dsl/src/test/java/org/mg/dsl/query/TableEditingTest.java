package org.mg.dsl.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.fix.Fix;
import org.mg.dsl.fix.Fixes;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;

/** What an editor offers for a table's columns and their values. */
class TableEditingTest {
    @TempDir
    Path folder;

    private Analysis analysis(String line) throws IOException {
        Files.writeString(folder.resolve("birds.csv"), "species,mass,wing span\nGentoo,5000,NA\nAdelie,3700,190\n");
        return Analysis.of(
                SourceFile.unsaved("a.mg", folder, "let t = table(\"birds.csv\")\n" + line), SourceFile::read);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
print t["^ | species, mass, wing span
print t.species == "^ | Adelie, Gentoo
print take(t, nonzero(t.species != "Ge^")) | Adelie, Gentoo
print matrix(t, "^ | species, mass, wing span
print without(t, "mass", "^") | species, wing span
print table("^ | birds.csv
""")
    void completes(String line, String offered) throws IOException {
        Analysis analysis = analysis(line.replace("^", ""));
        int offset = analysis.file().text().indexOf('\n') + 1 + line.indexOf('^');
        assertThat(Each.map(
                        Completions.at(analysis, offset).items(),
                        item -> item.edit().text()))
                .containsExactly(offered.split(", "));
    }

    @ParameterizedTest
    @CsvSource({"1000, '', 1000, true", "1001, '', 1000, false", "3000, n2999, 1, false"})
    void offersSomeOfVeryManyValuesAndSaysSo(int values, String typed, int offered, boolean isComplete)
            throws IOException {
        Files.writeString(
                folder.resolve("towns.csv"),
                IntStream.range(0, values).mapToObj("town%d,1\n"::formatted).collect(joining("", "name,size\n", "")));
        Analysis analysis = analysis("print table(\"towns.csv\").name == \"" + typed);

        Completions.Offer offer =
                Completions.at(analysis, analysis.file().text().length());

        assertThat(offer.items()).hasSize(offered);
        assertThat(offer.isComplete()).isEqualTo(isComplete);
    }

    @Test
    void describesAColumn() throws IOException {
        Analysis analysis = analysis("print t.");
        assertThat(Completions.at(analysis, analysis.file().text().length())
                        .items()
                        .getLast()
                        .documentation())
                .isEqualTo("A column of numbers; 1 missing. It starts: NA, 190");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
print t.species == "Adelei" | Change to 'Adelie'
print matrix(t, "mas") | Change to 'mass'
print t["wing spna"] | Change to 'wing span'
""")
    void mendsATypo(String line, String title) throws IOException {
        Analysis analysis = analysis(line);
        assertThat(new Fixes(analysis, new Project(List.of(), List.of()))
                        .of(analysis.diagnostics().getFirst()))
                .extracting(Fix::title)
                .containsExactly(title);
    }
}
