<?xml version="1.0" encoding="UTF-8"?>
<!-- Unpacks the LLVM tools in use, and builds the C runtime and rerun with them. Maven runs this. -->
<project default="rerun">
  <property name="objects" value="${project.build.directory}/runtime-objects"/>
  <property name="rerun.objects" value="${project.build.directory}/rerun-objects"/>
  <property name="runtime" value="${project.build.outputDirectory}/org/mg/codegen/toolchain/mgrt.o"/>

  <macrodef name="compile">
    <attribute name="to"/>
    <attribute name="flags" default="-ffp-contract=off"/>
    <element name="sources" implicit="true"/>
    <sequential>
      <delete dir="@{to}"/>
      <mkdir dir="@{to}"/>
      <apply executable="${llvm.home}/clang" dir="@{to}" parallel="true" failonerror="true">
        <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
        <arg line="-c -std=c23 -O2 -fPIC -nostdinc -fvisibility=hidden -ffunction-sections -fdata-sections"/>
        <arg line="@{flags} -Wall -Wextra -Wconversion -Wshadow -Werror"/>
        <arg value="-I${basedir}/src/main/c"/>
        <sources/>
      </apply>
    </sequential>
  </macrodef>

  <macrodef name="combine">
    <attribute name="from"/>
    <attribute name="to"/>
    <sequential>
      <apply executable="${llvm.home}/lld" parallel="true" failonerror="true">
        <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
        <arg line="-flavor gnu --relocatable -o"/>
        <arg file="@{to}"/>
        <sort>
          <fileset dir="@{from}"/>
        </sort>
      </apply>
    </sequential>
  </macrodef>

  <!-- The sorts, transforms and factorisations for one of the levels in machine.Cpu. -->
  <macrodef name="numerics">
    <attribute name="level"/>
    <sequential>
      <compile to="${project.build.directory}/numerics-objects/@{level}"
               flags="-march=@{level} -mprefer-vector-width=512 -ffp-contract=on -fno-math-errno">
        <fileset dir="src/main/c" includes="numerics/*.c"/>
      </compile>
      <combine from="${project.build.directory}/numerics-objects/@{level}" to="${runtime.folder}/numerics-@{level}.o"/>
    </sequential>
  </macrodef>

  <!-- An empty library, which makes a program ask for the system's library of that name. -->
  <macrodef name="stand-in">
    <attribute name="name"/>
    <sequential>
      <exec executable="${llvm.home}/lld" dir="${objects}" failonerror="true">
        <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
        <arg line="-flavor gnu -shared --gc-sections buffers.o -soname @{name} -o"/>
        <arg file="${runtime.folder}/@{name}"/>
      </exec>
    </sequential>
  </macrodef>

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
    <compile to="${objects}">
      <fileset dir="src/main/c" includes="*/*.c" excludes="rerun/ numerics/"/>
    </compile>
    <dirname property="runtime.folder" file="${runtime}"/>
    <mkdir dir="${runtime.folder}"/>
    <echo file="${runtime.folder}/platform.txt" message="${native.platform}"/>
    <copy file="src/main/c/gpu/cuda_errors.inc" todir="${runtime.folder}"/>
    <stand-in name="libc.so.6"/>
    <stand-in name="libdl.so.2"/>
    <stand-in name="libpthread.so.0"/>
    <combine from="${objects}" to="${runtime}"/>
    <parallel threadsPerProcessor="1">
      <numerics level="x86-64"/>
      <numerics level="x86-64-v3"/>
      <numerics level="x86-64-v4"/>
    </parallel>
  </target>

  <!-- Linked as a library that can also be started, so that the C library's functions may stay undefined. -->
  <target name="rerun" depends="runtime">
    <compile to="${rerun.objects}">
      <fileset dir="src/main/c" includes="rerun/*.c"/>
    </compile>
    <apply executable="${llvm.home}/lld" parallel="true" failonerror="true">
      <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
      <arg line="-flavor gnu -shared --gc-sections --entry _start -o"/>
      <arg file="${llvm.home}/rerun"/>
      <arg file="${objects}/files.o"/>
      <sort>
        <fileset dir="${rerun.objects}"/>
      </sort>
      <sort>
        <fileset dir="${runtime.folder}" includes="*.so.*"/>
      </sort>
    </apply>
  </target>
</project>
