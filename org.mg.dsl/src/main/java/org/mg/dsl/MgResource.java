package org.mg.dsl;

import static java.util.Objects.requireNonNull;

import com.google.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.common.CommonPlugin;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.parser.LineParser;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;

/** A {@code .mg} file in an Xtext or EMF host. Its contents are the model, and its errors are the syntax errors. */
public class MgResource extends XtextResource {
    private final FrontEnd frontEnd;
    private @Nullable SyntaxTree tree;

    @Inject
    MgResource(FrontEnd frontEnd) {
        this.frontEnd = frontEnd;
    }

    /** Checks the program anew, since what it imports or loads may have changed. */
    public CheckedProgram check() {
        return frontEnd.check(tree(), this::readImport);
    }

    /** The local file that a {@code file:} or {@code platform:} URI stands for. */
    public static Optional<Path> localPath(URI uri) {
        return Optional.of(CommonPlugin.resolve(uri))
                .filter(URI::isFile)
                .map(file -> Path.of(file.toFileString()).toAbsolutePath().normalize());
    }

    SyntaxTree tree() {
        return requireNonNull(tree, "the resource is not loaded");
    }

    /** A file that the resource set has loaded may have unsaved edits, so that text comes before the disk's. */
    private SourceFile readImport(Path path) throws UnreadableFileException {
        Optional<Path> wanted = Optional.of(path.toAbsolutePath().normalize());
        for (Resource resource : resourceSet == null ? List.<Resource>of() : resourceSet.getResources()) {
            if (resource instanceof MgResource other
                    && other.tree != null
                    && other.tree.file().path().equals(wanted)) {
                return other.tree.file();
            }
        }
        return SourceFile.read(path);
    }

    @Override
    protected void doLoad(InputStream stream, @Nullable Map<?, ?> options) throws IOException {
        try {
            setText(TextFiles.read(stream, SourceFile.MAX_BYTES));
        } catch (UnreadableFileException e) {
            throw new IOException("cannot read " + getURI() + ": " + e.reason(), e);
        }
    }

    @Override
    public void update(int offset, int replacedLength, String text) {
        String old = tree().file().text();
        setText(old.substring(0, offset) + text + old.substring(offset + replacedLength));
    }

    private void setText(String text) {
        SourceFile file = localPath(getURI())
                .map(path -> SourceFile.of(path, text))
                .orElseGet(() -> SourceFile.unsaved(getURI().toString(), Path.of(""), text));
        LineParser.Parse parse = ((LineParser) getParser()).parse(file);
        tree = parse.tree();
        updateInternalState(getParseResult(), parse.model());
    }

    /** Our own, in place of ANTLR's: one for each statement, worded as {@code mgc check} words it. */
    @Override
    protected void addSyntaxErrors() {
        tree().errors()
                .forEach(error ->
                        getErrors().add(new MgSyntaxError(getParseResult().getRootNode(), error)));
    }

    /** Refuses before EMF opens the file for writing, which would empty it. */
    @Override
    public void save(@Nullable Map<?, ?> options) {
        throw NoSerializer.refusal();
    }

    /** The model has no cross-references: the checker resolves names, in the same pass as shapes. */
    @Override
    protected void doLinking() {}

    @Override
    protected void doUnload() {
        super.doUnload();
        tree = null;
    }

    /** Nothing outside a file points into it, so its objects need not become proxies. */
    @Override
    protected void unloaded(InternalEObject object) {}
}
