package org.mg.codegen.xtext;

import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.Injector;
import org.eclipse.xtext.generator.IGenerator2;
import org.eclipse.xtext.resource.IResourceDescription;
import org.eclipse.xtext.validation.IResourceValidator;
import org.mg.dsl.MgRuntimeModule;
import org.mg.dsl.MgStandaloneSetup;
import org.mg.dsl.MgValidator;

/** The {@code ISetup} that hosts load, by its name or through {@code META-INF/services}. */
public final class MgSetup extends MgStandaloneSetup {
    @Override
    public Injector createInjector() {
        return Guice.createInjector(new MgRuntimeModule(), MgSetup::bindHostServices);
    }

    private static void bindHostServices(Binder binder) {
        // Creating a validator registers it with EMF.
        binder.bind(MgValidator.class).asEagerSingleton();
        binder.bind(IResourceValidator.class).to(DeepResourceValidator.class);
        binder.bind(IResourceDescription.Manager.class).to(ImportTracker.class);
        binder.bind(IGenerator2.class).to(MgGenerator.class);
    }
}
