package org.mg.dsl;

import static java.util.Objects.requireNonNull;

import com.google.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.parser.LineParser;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;

/** A file as Xtext holds it, which also knows its checked program. */
public class MgResource extends XtextResource {
    private final FrontEnd frontEnd;
    private @Nullable SyntaxTree tree;
    private @Nullable CheckedProgram checked;

    @Inject
    MgResource(FrontEnd frontEnd) {
        this.frontEnd = frontEnd;
    }

    /** Replaces the content. */
    public void setSource(SourceFile file) {
        LineParser.Parse parse = ((LineParser) getParser()).parse(file);
        tree = parse.tree();
        checked = null;
        updateInternalState(getParseResult(), parse.model());
    }

    public CheckedProgram checked() {
        if (checked == null) {
            checked = frontEnd.check(requireNonNull(tree, "the resource is not loaded"));
        }
        return checked;
    }

    @Override
    protected void doLoad(InputStream stream, @Nullable Map<?, ?> options) throws IOException {
        try {
            setText(TextFiles.decode(stream.readAllBytes()));
        } catch (UnreadableFileException e) {
            throw new IOException("cannot read " + getURI() + ": " + e.reason(), e);
        }
    }

    @Override
    public void update(int offset, int replacedLength, String text) {
        String old = requireNonNull(tree, "the resource is not loaded").file().text();
        setText(old.substring(0, offset) + text + old.substring(offset + replacedLength));
    }

    private void setText(String text) {
        setSource(
                getURI().isFile()
                        ? SourceFile.of(Path.of(getURI().toFileString()), text)
                        : SourceFile.unsaved(getURI().toString(), Path.of(""), text));
    }

    /** The model has no cross-references: the checker resolves names, in the same pass as shapes. */
    @Override
    protected void doLinking() {}

    /** Nothing outside a file points into it, so its objects need not become proxies. */
    @Override
    protected void unloaded(InternalEObject object) {}
}
