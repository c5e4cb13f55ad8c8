#!/usr/bin/env bash
# Suite lists as people save them, and wrong ones.
# shellcheck source=tests/suite/installation.sh
source "$WSM5_SOURCE/tests/suite/installation.sh"

mkdir -p 'own suite/my cases'
cp "$WSM5_DATA/edge/one_column_in" 'own suite/in'
cp "$WSM5_DATA/edge/wrf4/one_column_out" 'own suite/out'
cp "$WSM5_DATA/edge/wrf4/one_column_diag" 'own suite/diag'
cp 'own suite/in' 'own suite/my cases/in 1'
cp 'own suite/out' 'own suite/my cases/out 1'
stored=$WSM5_SOURCE/tests/suite/version_1.txt
list='own suite/list.txt'

reads_like_the_stored_list() {
    cat >"$list"
    exits_with 0 "$runit" --suite "$list"
    says '^plain +wrf4 +[0-9]'
    says '^quoted +wrf4 +with words after it +[0-9]'
    says '^unquoted +wrf4'
    says '^by tabs +wrf4'
    says '^pair +wrf4 +2 cases'
    says '^PASS: 6 cases'
}

reads_like_the_stored_list <"$stored"
reads_like_the_stored_list < <(printf '\xef\xbb\xbf' && sed 's/$/\r/' "$stored")
reads_like_the_stored_list < <(sed 's/^/  /; s/$/ \t\n/' "$stored" | head -c -4)

refuses() {
    printf '# first\n\ngood in out wrf4 double\n%s\n' "$1" >"$list"
    exits_with 2 "$runit" --suite "$list"
    says "list.txt, line 4: .*$2"
    does_not_say pass
}

refuses 'a in out wrf4' 'found 4 of the 5 parts'
refuses 'a,in,out,wrf4,double' 'found 1 of the 5 parts'
refuses 'a in out wrf5 double' "scheme 'wrf5'"
refuses 'a my cases/in 1 out wrf4 loose' "tolerance 'loose'"
refuses 'a lost out wrf4 double' 'cannot read the input own suite/lost'
refuses 'a in /lost wrf4 double' 'cannot read the reference /lost'
refuses 'a my cases/lost out wrf4 double' 'do not name an input and a reference that exist'
refuses 'a "in out wrf4 double' 'quote'
refuses 'a in out wrf4 double fairb in out wrf4 double' 'two cases on one line'
refuses 'a in out wrf4 double --scale' 'needs a list'
refuses 'a in out wrf4 double --scale pgmlt=2' "no process to scale called 'pgmlt'"
refuses 'a in out wrf4 double --scale praut=2 prevp=0' 'join levers with commas'
refuses 'a in out wrf4 double fair --scale prevp=0' "'--scale' would be the weather"
refuses $'a in out wrf4 double \xe2\x80\x93set n0r=4e6' 'would be the weather'
touch 'own suite/in in' 'own suite/in out'
refuses 'a in in out wrf4 double' 'more than one way'

echo '# nothing' >"$list"
exits_with 2 "$runit" --suite "$list"
says 'lists no cases'
exits_with 2 "$runit" --suite lost.txt
says 'lost.txt'
