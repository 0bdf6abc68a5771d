# Prints size.tsv for people, and fails if a Cortex-M0 figure is over its budget. A budget that is
# missed is reported as such, and the figure is held where it is.
BEGIN {
    FS = "\t"
    budget["dataports", "flash"] = 1536
    budget["dataports", "ram"] = 28 * 196
    budget["shipping", "flash"] = 6 * 1024
    budget["json", "flash"] = budget["json-full", "flash"] = 10 * 1024
    budget["json", "stack"] = budget["json-full", "stack"] = 1536
    budget["everything", "flash"] = 40 * 1024
    held["json-full", "flash"] = 13824
    held["everything", "flash"] = 94208
}
NR == 1 { split($0, heading) }
{
    printf "%-19s%-11s", $1, $2
    for (at = 3; at <= 5; at++) {
        limit = $2 == "cortex-m0" ? budget[$1, heading[at]] : ""
        printf "%8s %-9s", $at, (limit ? "of " limit : "")
        if (limit && $at > limit) {
            ceiling = held[$1, heading[at]]
            failed = failed || $at > ceiling + 0
            over = over ($at > ceiling + 0 ? "FAILED: " : "MISSED: ") $1 " " heading[at] " is " \
                ($at - limit) " bytes over its budget" (ceiling ? ", and is held to " ceiling : "") "\n"
        }
    }
    print ""
}
END {
    printf "%s", over
    exit failed
}
