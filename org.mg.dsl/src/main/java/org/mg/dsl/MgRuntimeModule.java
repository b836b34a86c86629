package org.mg.dsl;

import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.serializer.ISerializer;
import org.mg.dsl.parser.LineParser;

/** The bindings of the language for an Xtext host. {@code MgSetup} adds those that need the generator. */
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
