package org.mg.dsl.ui;

import java.util.Locale;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ImageRegistry;
import org.eclipse.swt.graphics.Image;

/** The images in {@code icons/} that code asks for. */
public enum Icon {
    GOAT,
    FILE,
    FUNCTION,
    VALUE,
    DIMENSION,
    KEYWORD,
    FIX,
    TEST,
    PASSED,
    FAILED,
    RUN,
    DEBUG,
    STOP;

    public Image image() {
        ImageRegistry registry = MgPlugin.get().getImageRegistry();
        if (registry.getDescriptor(name()) == null) {
            String path = "icons/" + name().toLowerCase(Locale.ROOT) + ".svg";
            registry.put(
                    name(),
                    ImageDescriptor.createFromURL(MgPlugin.get().getBundle().getEntry(path)));
        }
        return registry.get(name());
    }
}
