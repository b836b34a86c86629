package org.mg.dsl;

/** Sets the language up outside Eclipse. */
public class MgStandaloneSetup extends MgStandaloneSetupGenerated {}
