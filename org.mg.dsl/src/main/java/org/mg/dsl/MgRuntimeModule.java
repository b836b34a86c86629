package org.mg.dsl;

import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.service.SingletonBinding;
import org.mg.dsl.parser.LineParser;

/** Where Mountain Goat departs from Xtext's defaults. */
public class MgRuntimeModule extends AbstractMgRuntimeModule {
    @Override
    public Class<? extends IParser> bindIParser() {
        return LineParser.class;
    }

    @Override
    public Class<? extends XtextResource> bindXtextResource() {
        return MgResource.class;
    }

    @SingletonBinding(eager = true)
    public Class<? extends MgValidator> bindMgValidator() {
        return MgValidator.class;
    }
}
