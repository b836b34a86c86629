package org.mg.dsl;

import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.name.Names;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.Constants;
import org.eclipse.xtext.IGrammarAccess;
import org.eclipse.xtext.common.services.DefaultTerminalConverters;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.parser.DefaultEcoreElementFactory;
import org.eclipse.xtext.parser.IAstFactory;
import org.eclipse.xtext.parser.antlr.AntlrTokenDefProvider;
import org.eclipse.xtext.parser.antlr.IAntlrTokenFileProvider;
import org.eclipse.xtext.parser.antlr.ITokenDefProvider;
import org.eclipse.xtext.parser.antlr.Lexer;
import org.eclipse.xtext.parser.antlr.LexerBindings;
import org.mg.dsl.model.ModelPackage;
import org.mg.dsl.parser.antlr.MgAntlrTokenFileProvider;
import org.mg.dsl.parser.antlr.internal.InternalMgLexer;
import org.mg.dsl.services.MgGrammarAccess;

/** Sets up only as much of Xtext as its parser needs. Binding all its services would slow every start of {@code mgc}. */
final class ParserSetup extends MgStandaloneSetup {
    @Override
    public Injector createInjector() {
        return Guice.createInjector(ParserSetup::bindParser);
    }

    private static void bindParser(Binder binder) {
        binder.bindConstant()
                .annotatedWith(Names.named(Constants.LANGUAGE_NAME))
                .to("org.mg.dsl.Mg");
        binder.bind(ClassLoader.class).toInstance(ParserSetup.class.getClassLoader());
        binder.bind(IGrammarAccess.class).to(MgGrammarAccess.class);
        binder.bind(IAstFactory.class).to(DefaultEcoreElementFactory.class);
        binder.bind(ITokenDefProvider.class).to(AntlrTokenDefProvider.class);
        binder.bind(IAntlrTokenFileProvider.class).to(MgAntlrTokenFileProvider.class);
        binder.bind(IValueConverterService.class).to(DefaultTerminalConverters.class);
        binder.bind(Lexer.class)
                .annotatedWith(Names.named(LexerBindings.RUNTIME))
                .toProvider(InternalMgLexer::new);
    }

    /** Leaves EMF's global handler of {@code .mg} files alone: an Xtext host in this process may have set it. */
    @Override
    public void register(Injector injector) {
        EPackage.Registry.INSTANCE.put(ModelPackage.eNS_URI, ModelPackage.eINSTANCE);
    }
}
