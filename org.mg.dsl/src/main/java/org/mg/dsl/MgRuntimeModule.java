package org.mg.dsl;

public class MgRuntimeModule extends AbstractMgRuntimeModule {}
