# Prints bench.tsv for people: one line a case, with every implementation's figure.
BEGIN { FS = "\t" }
NR == 1 { next }
$1 != last { printf "%s%-58s %-13s", (last == "" ? "" : "\n"), $1, $3; last = $1 }
{ printf "  %s %s", $2, ($3 == "skipped" ? "" : $4) }
END { print "" }
