package org.mg.dsl;

import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.serializer.ISerializer;
import org.mg.dsl.parser.LineParser;

/** The bindings that parsing needs. Every run of {@code mgc} pays for them, so those for hosts are in {@code MgSetup}. */
public class MgRuntimeModule extends AbstractMgRuntimeModule {
    @Override
    public Class<? extends IParser> bindIParser() {
        return LineParser.class;
    }

    @Override
    public Class<? extends XtextResource> bindXtextResource() {
        return MgResource.class;
    }

    @Override
    public Class<? extends ISerializer> bindISerializer() {
        return NoSerializer.class;
    }
}
