<?xml version="1.0" encoding="UTF-8"?>
<!-- Unpacks the LLVM tools in use, and builds with them the C runtime and the launchers, for every platform. Maven runs this. -->
<project default="resources">
  <property name="work" value="${project.build.directory}/native"/>
  <!-- A folder for each platform, which becomes a resource. -->
  <property name="runtimes" value="${work}/runtimes"/>
  <property name="launchers" value="${project.build.directory}/launchers"/>
  <property name="c" value="${basedir}/src/main/c"/>

  <macrodef name="llvm">
    <attribute name="tool"/>
    <attribute name="in"/>
    <element name="arguments" implicit="true"/>
    <sequential>
      <mkdir dir="@{in}"/>
      <exec executable="${llvm.home}/@{tool}" dir="@{in}" failonerror="true">
        <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
        <arguments/>
      </exec>
    </sequential>
  </macrodef>

  <!-- Makes one object file of some sources. They meet as bitcode, since only ELF's linker can join object files.
       So no two may have the same name. -->
  <macrodef name="compile">
    <attribute name="platform"/>
    <attribute name="triple"/>
    <attribute name="sources"/>
    <attribute name="name"/>
    <attribute name="to" default="${runtimes}/@{platform}"/>
    <attribute name="flags" default="-ffp-contract=off"/>
    <sequential>
      <local name="common"/>
      <local name="parts"/>
      <property name="common" value="--target=@{triple} -c -O2 -ffunction-sections -fdata-sections -fno-stack-protector"/>
      <mkdir dir="${work}/@{platform}/@{name}"/>
      <mkdir dir="@{to}"/>
      <apply executable="${llvm.home}/clang" dir="${work}/@{platform}/@{name}" parallel="true" failonerror="true">
        <env key="LD_LIBRARY_PATH" value="${llvm.home}"/>
        <arg line="${common} -emit-llvm -std=c23 -nostdinc -fvisibility=hidden -fsigned-char -fno-ms-compatibility @{flags}"/>
        <arg line="-Wall -Wextra -Wconversion -Wshadow -Werror"/>
        <arg value="-I${c}"/>
        <fileset dir="${c}" includes="@{sources}"/>
      </apply>
      <pathconvert property="parts" pathsep=" ">
        <sort>
          <fileset dir="${work}/@{platform}/@{name}"/>
        </sort>
        <regexpmapper from="([^/\\]*)$" to="-Xclang -mlink-bitcode-file -Xclang \1"/>
      </pathconvert>
      <llvm tool="clang" in="${work}/@{platform}/@{name}">
        <arg line="${common} @{flags} -Xclang -disable-llvm-passes ${parts} -x c - -o"/>
        <arg file="@{to}/@{name}.o"/>
      </llvm>
    </sequential>
  </macrodef>

  <!-- The sorts, transforms and factorisations for one of the levels in machine.Cpu. -->
  <macrodef name="numerics">
    <attribute name="platform"/>
    <attribute name="triple"/>
    <attribute name="level"/>
    <attribute name="flags" default=""/>
    <sequential>
      <compile platform="@{platform}" triple="@{triple}" sources="numerics/*.c" name="numerics-@{level}"
               flags="@{flags} -march=@{level} -mprefer-vector-width=512 -ffp-contract=on -fno-math-errno"/>
    </sequential>
  </macrodef>

  <property name="portable" value="core/*.c entry/*.c files/*.c gpu/*.c pictures/*.c print/*.c product/*.c system/*.c"/>

  <!-- An empty library, which makes a program ask for the system's library of that name. -->
  <macrodef name="stand-in">
    <attribute name="platform"/>
    <attribute name="name"/>
    <sequential>
      <llvm tool="lld" in="${runtimes}/@{platform}">
        <arg line="-flavor gnu -shared --gc-sections ../../@{platform}/empty.o -soname @{name} -o @{name}"/>
      </llvm>
    </sequential>
  </macrodef>

  <macrodef name="linux">
    <attribute name="platform"/>
    <attribute name="triple"/>
    <sequential>
      <compile platform="@{platform}" triple="@{triple}" name="mgrt" flags="-fPIC -ffp-contract=off"
               sources="${portable} system/posix/*.c system/linux/*.c"/>
      <compile platform="@{platform}" triple="@{triple}" name="start" flags="-fPIC" sources="start/linux.c"/>
      <compile platform="@{platform}" triple="@{triple}" name="empty" flags="-fPIC" sources="core/buffers.c" to="${work}/@{platform}"/>
      <stand-in platform="@{platform}" name="libc.so.6"/>
      <stand-in platform="@{platform}" name="libdl.so.2"/>
      <stand-in platform="@{platform}" name="libpthread.so.0"/>
      <compile platform="@{platform}" triple="@{triple}" name="launcher" flags="-fPIC" to="${work}/@{platform}"
               sources="launchers/rerun/*.c files/files.c system/posix/*.c system/linux/linux.c"/>
      <mkdir dir="${launchers}/@{platform}"/>
      <llvm tool="lld" in="${runtimes}/@{platform}">
        <arg line="-flavor gnu -shared --gc-sections --entry _start ../../@{platform}/launcher.o start.o"/>
        <arg line="libc.so.6 libdl.so.2 libpthread.so.0 -o"/>
        <arg file="${launchers}/@{platform}/rerun"/>
      </llvm>
    </sequential>
  </macrodef>

  <macrodef name="import-library">
    <attribute name="name"/>
    <sequential>
      <llvm tool="lld" in="${runtimes}/x86_64-windows">
        <arg line="-flavor link -lib -machine:x64 -out:@{name}.lib"/>
        <arg value="-def:${c}/system/windows/@{name}.def"/>
      </llvm>
    </sequential>
  </macrodef>

  <macrodef name="windows">
    <attribute name="platform" default="x86_64-windows"/>
    <attribute name="triple" default="x86_64-pc-windows-msvc"/>
    <sequential>
      <compile platform="@{platform}" triple="@{triple}" name="mgrt" sources="${portable} system/windows/*.c"/>
      <compile platform="@{platform}" triple="@{triple}" name="start" sources="start/windows.c"/>
      <import-library name="kernel32"/>
      <import-library name="ntdll"/>
      <import-library name="ucrtbase"/>
      <compile platform="@{platform}" triple="@{triple}" name="launcher" to="${work}/@{platform}"
               sources="launchers/windows.c system/windows/windows_files.c system/windows/windows_libc.c"/>
      <mkdir dir="${launchers}/@{platform}"/>
      <llvm tool="lld" in="${runtimes}/@{platform}">
        <arg line="-flavor link -entry:_start -subsystem:console -nodefaultlib -Brepro ../../@{platform}/launcher.o start.o"/>
        <arg line="kernel32.lib ntdll.lib ucrtbase.lib"/>
        <arg value="-out:${launchers}/@{platform}/mgc.exe"/>
      </llvm>
    </sequential>
  </macrodef>

  <!-- On Linux a library goes by its soname. -->
  <target name="llvm">
    <unzip src="${llvm.jar}" dest="${llvm.home}" overwrite="false">
      <patternset includes="*/*/*/*/clang */*/*/*/lld */*/*/*/clang.exe */*/*/*/lld.exe **/libLLVM.* **/libclang-cpp.*"/>
      <chainedmapper>
        <flattenmapper/>
        <firstmatchmapper>
          <globmapper from="*.so" to="*.so.20.1"/>
          <identitymapper/>
        </firstmatchmapper>
      </chainedmapper>
    </unzip>
    <chmod dir="${llvm.home}" includes="clang lld" perm="a+x"/>
    <!-- For the tests, which look into other platforms' files. -->
    <unzip src="${llvm.jar}" dest="${project.build.directory}" overwrite="false">
      <patternset includes="*/*/*/*/llvm-readobj"/>
      <flattenmapper/>
    </unzip>
    <chmod dir="${project.build.directory}" includes="llvm-readobj" perm="a+x"/>
    <uptodate property="is.built" targetfile="${work}/stamp">
      <srcresources>
        <fileset dir="${c}"/>
        <dirset dir="${c}"/>
        <file file="${basedir}/native.xml"/>
        <file file="${llvm.jar}"/>
      </srcresources>
    </uptodate>
  </target>

  <target name="build" depends="llvm" unless="is.built">
    <delete dir="${work}"/>
    <parallel threadsPerProcessor="1">
      <linux platform="x86_64-linux" triple="x86_64-unknown-linux-gnu"/>
      <linux platform="aarch64-linux" triple="aarch64-unknown-linux-gnu"/>
      <windows/>
      <compile platform="aarch64-macos" triple="arm64-apple-macos13" name="mgrt"
               sources="${portable} system/posix/*.c system/macos/*.c"/>
      <numerics platform="x86_64-linux" triple="x86_64-unknown-linux-gnu" level="x86-64" flags="-fPIC"/>
      <numerics platform="x86_64-linux" triple="x86_64-unknown-linux-gnu" level="x86-64-v3" flags="-fPIC"/>
      <numerics platform="x86_64-linux" triple="x86_64-unknown-linux-gnu" level="x86-64-v4" flags="-fPIC"/>
      <numerics platform="aarch64-linux" triple="aarch64-unknown-linux-gnu" level="armv8-a" flags="-fPIC"/>
      <numerics platform="x86_64-windows" triple="x86_64-pc-windows-msvc" level="x86-64"/>
      <numerics platform="x86_64-windows" triple="x86_64-pc-windows-msvc" level="x86-64-v3"/>
      <numerics platform="x86_64-windows" triple="x86_64-pc-windows-msvc" level="x86-64-v4"/>
      <numerics platform="aarch64-macos" triple="arm64-apple-macos13" level="armv8-a"/>
    </parallel>
    <copy file="${c}/system/macos/libSystem.tbd" todir="${runtimes}/aarch64-macos"/>
    <copy file="${c}/gpu/cuda_errors.inc" todir="${runtimes}"/>
    <touch file="${work}/stamp"/>
  </target>

  <target name="resources" depends="build">
    <copy todir="${project.build.outputDirectory}/org/mg/codegen/toolchain">
      <fileset dir="${runtimes}"/>
    </copy>
    <copy todir="${llvm.home}">
      <fileset dir="${launchers}/${host.platform}" includes="rerun" erroronmissingdir="false"/>
    </copy>
    <chmod dir="${llvm.home}" includes="rerun" perm="a+x"/>
  </target>
</project>
