# Sourced by the tests that follow a page of the manual to the letter.

# Writes the page's files into the working directory. A block after "`NAME`:" is a file. The sh blocks make the script
# `steps`, and the text blocks make `expected`, which is what that prints.
extract_steps() {
  awk '
    /^```$/ { inside = 0; file = ""; next }
    /^```/ { inside = 1; if ($0 == "```sh") file = "steps"; if ($0 == "```text") file = "expected"; next }
    inside { if (file != "") print >file; next }
    match($0, /`[A-Za-z\/]+\.[a-z]+`:$/) { file = substr($0, RSTART + 1, RLENGTH - 3) }
  ' "$1"
}

follow_steps() {
  # shellcheck source=/dev/null
  (source steps) 2>&1 | diff expected -
}
