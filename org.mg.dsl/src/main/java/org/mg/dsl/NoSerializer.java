package org.mg.dsl;

import java.io.Writer;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.resource.SaveOptions;
import org.eclipse.xtext.serializer.ISerializer;
import org.eclipse.xtext.util.ReplaceRegion;

/** Xtext does not start without a serializer. This one refuses, since the model is only a view of the text. */
final class NoSerializer implements ISerializer {
    static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException("a Mountain Goat model is read-only: change and save its text");
    }

    @Override
    public String serialize(EObject object) {
        throw refusal();
    }

    @Override
    public String serialize(EObject object, SaveOptions options) {
        throw refusal();
    }

    @Override
    public void serialize(EObject object, Writer writer, SaveOptions options) {
        throw refusal();
    }

    @Override
    public ReplaceRegion serializeReplacement(EObject object, SaveOptions options) {
        throw refusal();
    }
}
