<?xml version="1.0" encoding="UTF-8"?>
<!-- Unpacks the LLVM tools in use, and compiles the C runtime with them. Maven runs this. -->
<project default="runtime">
  <property name="objects" value="${project.build.directory}/runtime-objects"/>
  <property name="runtime" value="${project.build.outputDirectory}/org/mg/codegen/toolchain/mgrt.o"/>

  <target name="llvm">
    <unzip src="${llvm.jar}" dest="${llvm.home}" overwrite="false">
      <patternset includes="*/*/*/*/clang */*/*/*/lld **/libLLVM.so **/libclang-cpp.so"/>
      <chainedmapper>
        <flattenmapper/>
        <firstmatchmapper>
          <globmapper from="*.so" to="*.so.20.1"/>
          <identitymapper/>
        </firstmatchmapper>
      </chainedmapper>
    </unzip>
    <chmod dir="${llvm.home}" includes="clang lld" perm="a+x"/>
  </target>

  <target name="runtime" depends="llvm">
    <delete dir="${objects}"/>
    <mkdir dir="${objects}"/>
    <apply executable="${llvm.home}/clang" dir="${objects}" parallel="true" failonerror="true">
      <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
      <arg line="-c -std=c23 -O2 -fPIC -nostdinc -fvisibility=hidden -ffunction-sections -fdata-sections"/>
      <arg line="-ffp-contract=off -Wall -Wextra -Wconversion -Wshadow -Werror"/>
      <fileset dir="src/main/c" includes="*.c"/>
    </apply>
    <dirname property="runtime.folder" file="${runtime}"/>
    <mkdir dir="${runtime.folder}"/>
    <apply executable="${llvm.home}/lld" parallel="true" failonerror="true">
      <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
      <arg line="-flavor gnu --relocatable -o"/>
      <arg file="${runtime}"/>
      <sort>
        <fileset dir="${objects}"/>
      </sort>
    </apply>
  </target>
</project>
