#!/usr/bin/env bash
# A program gets the same from both headers, on any back end. c.sh RELEASE PROGRAM_PREFIX BACKEND
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

"$2_caller_then" "$3" "$1/files" >then.txt
"$2_caller_now" cpu "$1/files" >now.txt
diff then.txt now.txt
