@echo off
rem The Mountain Goat compiler, run from a checkout on Windows. It builds itself first, and again when Git sees its sources change.
setlocal
set "root=%~dp0"
set "built=%root%target\mgc"

set commit=unknown
set edits=none
pushd "%root%"
for /f %%c in ('git rev-parse HEAD 2^>nul') do set commit=%%c
for /f %%c in ('git diff HEAD -- org.mg.* pom.xml docs/errors.md 2^>nul ^| git hash-object --stdin 2^>nul') do set edits=%%c
popd
set "stamp=%built%\%commit%-%edits%"
if not exist "%stamp%" call :build
if not exist "%stamp%" exit /b 70
"%built%\bin\mgc.exe" %*
exit /b %errorlevel%

:build
echo mgc: building myself; the first time takes a few minutes, and downloads about 1 GB 1>&2
pushd "%root%"
call mvnw.cmd --batch-mode --quiet -Dquick -Dmaven.test.skip -pl org.mg.cli -am package 1>&2
set status=%errorlevel%
popd
if not %status%==0 (
  echo mgc: the build failed; it needs JDK 25 or newer, in JAVA_HOME 1>&2
  exit /b 1
)
if exist "%built%" rmdir /s /q "%built%"
xcopy /q /y /i "%root%org.mg.codegen\target\llvm" "%built%\llvm" >nul
if errorlevel 1 exit /b 1
xcopy /q /y /i "%root%org.mg.codegen\target\launchers\x86_64-windows" "%built%\bin" >nul
if errorlevel 1 exit /b 1
xcopy /q /y "%root%org.mg.cli\target\mgc.jar" "%built%\lib\" >nul
if errorlevel 1 exit /b 1
type nul >"%stamp%"
exit /b 0
