package org.mg.dsl;

/** Sets up the language without its generator. Hosts load {@code org.mg.codegen.xtext.MgSetup}, which adds that. */
public class MgStandaloneSetup extends MgStandaloneSetupGenerated {}
