# How the compiler's JVM starts, in a checkout and in the distribution. POSIX sh.
# The caller sets mgc_java (the program), mgc_lib (the folder of mgc.jar and mgc.aot) and mgc_llvm (a folder).
# shellcheck disable=SC2154

# In other locales Java cannot open a file whose name is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  *[Uu][Tt][Ff]-8* | *[Uu][Tt][Ff]8*) ;;
  *) export LC_ALL=C.UTF-8 ;;
esac

# Under `ulimit -v` or `-d`, memory counts once it is reserved, and Java and malloc reserve gigabytes unused.
# So Java's heap gets a third of the limit, its other areas are kept small, and the rest is left for stacks and tensors.
fit_memory_limit() {
  limit_flags='' initial_heap='-Xms1g -Xmn300m' limit_kib=unlimited
  for kib in $(ulimit -v && ulimit -d); do
    [ "$kib" = unlimited ] || { [ "$limit_kib" != unlimited ] && [ "$limit_kib" -le "$kib" ]; } || limit_kib=$kib
  done
  [ "$limit_kib" != unlimited ] || return 0
  if [ "$limit_kib" -lt 2000000 ]; then
    echo "mgc: ulimit -v or -d allows $limit_kib KiB of memory, and mgc needs 2000000; raise the limit" >&2
    exit 2
  fi
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
  limit_flags="-XX:ErgoHeapSizeLimit=$((limit_kib / 3))k -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m"
  # Java would start threads by the number of CPUs, and each has a stack.
  limit_flags="$limit_flags -XX:ParallelGCThreads=4 -XX:CICompilerCount=2"
  [ $((limit_kib / 3)) -ge $((1024 * 1024)) ] || initial_heap=
}
fit_memory_limit

# Finds the subcommand and the last --device among mgc's arguments. The JIT's flags and the use of rerun depend on them.
read_arguments() {
  mgc_command='' mgc_device='' previous=''
  for argument; do
    case $previous in --device) mgc_device=$argument ;; esac
    case $argument in
      --) break ;;
      --device=*) mgc_device=${argument#*=} ;;
      -*) ;;
      *) mgc_command=${mgc_command:-$argument} ;;
    esac
    previous=$argument
  done
}

# The JVM logs to standard output unless told not to, as it does when it refuses a start-up cache.
exec_java() {
  # A heap that starts large saves collections, but must not start above the user's limit.
  case "${MGC_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    *-Xm[xs]* | *HeapSize=*) initial_heap= ;;
  esac
  # Only Linux has rerun, and only its Java knows this flag.
  [ -e "$mgc_llvm/rerun" ] && huge_pages=-XX:+UseTransparentHugePages || huge_pages=
  # shellcheck disable=SC2086 # Lists of flags.
  set -- "$mgc_java" $initial_heap $limit_flags $huge_pages -XX:+UseParallelGC -XX:MaxRAMPercentage=50 \
    -XX:-UsePerfData -Xlog:disable -Xlog:all=error:stderr '-Xlog:aot*=off:stderr' \
    --sun-misc-unsafe-memory-access=allow -Dguice_bytecode_gen_option=DISABLED "-Dmg.llvm=$mgc_llvm" "$@"
  # rerun runs an unchanged program by itself, and otherwise starts Java.
  [ "$mgc_command" != run ] || [ ! -e "$mgc_llvm/rerun" ] || set -- "$mgc_llvm/rerun" "$mgc_lib/mgc.jar" "$@"
  exec "$@"
}

# Runs a program, and keeps the classes that it loads. Machine code is left out, since it suits only this CPU.
record_start_up_cache() {
  mgc_command=run
  (export MGC_CACHE="$mgc_lib/training" && exec_java -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching "-XX:AOTCacheOutput=$mgc_lib/new.aot" \
    -jar "$mgc_lib/mgc.jar" run "$1") && mv "$mgc_lib/new.aot" "$mgc_lib/mgc.aot" && rm -r "$mgc_lib/training"
}

exec_mgc() {
  read_arguments "$@"
  # The language server, the simulator and the interpreter run long in Java. Anything else is a compile, which is over
  # before the optimising JIT pays off, and in which an object that survives one collection lives to the end.
  case $mgc_command:$mgc_device in
    lsp:* | run:[Ss][Ii][Mm] | run:[Rr][Ee][Ff][Ee][Rr][Ee][Nn][Cc][Ee]) tuning= ;;
    *) tuning='-XX:TieredStopAtLevel=1 -XX:MaxTenuringThreshold=0' ;;
  esac
  set -f
  # shellcheck disable=SC2086 # Lists of flags.
  set -- $tuning ${MGC_JAVA_OPTS:-} -jar "$mgc_lib/mgc.jar" "$@"
  [ ! -e "$mgc_lib/mgc.aot" ] || set -- "-XX:AOTCache=$mgc_lib/mgc.aot" "$@"
  exec_java "$@"
}
