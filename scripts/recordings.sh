# shellcheck shell=bash
# The text that is recorded from leysim itself, for scripts/refresh and for the test that it is current.

# record_text LEYSIM PROJECT DESTINATION: writes tests/traces/ and docs/books.md under DESTINATION.
record_text() {
  local leysim=$1 project=$2 destination=$3 scenario book
  mkdir -p "$destination/tests/traces" "$destination/docs"
  for scenario in "$project"/scenarios/*.toml; do
    # The start of a long trial shows its rules; the baseline guards the rest.
    "$leysim" trace "$scenario" --trial 1 --no-lines --quiet |
      sed -n 1,300p >"$destination/tests/traces/$(basename "$scenario" .toml).txt"
  done
  {
    printf '# The books\n\nGenerated from the books by scripts/refresh. To change it, change them.\n'
    for book in $("$leysim" list --format csv | tail -n +2 | cut -d, -f1); do
      echo
      "$leysim" list "$book" --format markdown
    done
  } >"$destination/docs/books.md"
}
