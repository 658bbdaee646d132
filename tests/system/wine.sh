#!/usr/bin/env bash
# Real Windows CPython 3.11 under Wine, from a clone whose path has accents and a space.
# Needs Debian's wine and wine64, micromamba, and the dev environment in .venv. Wine is not Windows.
# Usage: tests/system/wine.sh [FOLDER [PYTEST ARGUMENTS]]   A FOLDER keeps the downloads for next time.
set -euo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
work=${1:-$(mktemp -d)}
mkdir -p "$work"
export WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b" # NumPy needs the real C library
trap 'wineserver -k || true' EXIT
winecfg -v win10
drive=$WINEPREFIX/drive_c
clone="$drive/users/Álvaro Muñoz/aula"

[ -d "$drive/python" ] || micromamba create -q -y -p "$drive/python" --platform win-64 -c conda-forge python=3.11
# The wheels are fetched outside, so that Wine needs no network. pip misses the three that only Windows wants.
[ -d "$drive/wheels" ] || {
  pip=("$repository/.venv/bin/pip" download -q -d "$drive/wheels" --platform win_amd64 --python-version 3.11
    --only-binary :all:)
  mapfile -t needed < <("$repository/.venv/bin/python" -c 'import sys, tomllib
print(*tomllib.load(open(sys.argv[1], "rb"))["project"]["dependencies"], sep="\n")' "$repository/pyproject.toml")
  mapfile -t pinned < <(grep = "$repository/requirements.txt")
  # Later builds of rpds-py need a DLL that Wine 8 lacks.
  "${pip[@]}" rpds-py==0.18.0 "${needed[@]}" "${pinned[@]}" pip hatchling editables colorama pywinpty tzdata
}

rm -rf "$clone"
git clone -q "$repository" "$clone"
cd "$clone"
export WINEPATH='C:\python;C:\python\Library\bin' PIP_NO_INDEX=1 PIP_FIND_LINKS='C:\wheels'
windows() { wine "$@" </dev/null 2>&1 | cat; }
windows 'C:\python\python.exe' -m venv .venv
windows .venv/Scripts/pip.exe install -q -r requirements.txt

# Wine answers a question about another process's processor time with the caller's. Its threads' times are right.
cat >>.venv/Lib/site-packages/psutil/__init__.py <<'PYTHON'
Process.cpu_times = lambda self: (sum(t.user_time + t.system_time for t in self.threads()), 0)
PYTHON

aula() { windows .venv/Scripts/aula.exe "$@" || true; }
expect() { # a pattern, in what came in
  local said; said=$(cat)
  grep -Pzq "(?s)$1" <<<"$said" || { echo "FAILED: expected $1 in: $said"; exit 1; }
  echo "ok: $1"
}

aula solve cartes data/cartes/sample/exemple-1.in | expect 'La carta més gran és'
sed -i 's/COLA EN ORDEN/CHANGED/' lib/aula/cola/solver.py
aula solve cola data/cola/extra/una-persona.in | expect CHANGED
git checkout -q lib

aula lab "lliçons ñ" --student --no-launch | expect 'Copied \d+ files'
mkdir "clase è" && cd "clase è"
"$repository/.venv/bin/python" -c 'import sys; sys.path[0] = sys.argv[1]; from lessons.cola import LOOPS; print(LOOPS)' \
  "$repository/tests" >"a Núria.py"
sed 's/t\[j\] < t\[i\]/t[j] <= t[i]/' "a Núria.py" >b.py
echo 'while True: pass' >c.py
echo 'while True: print("x" * 100)' >d.py
printf 'a = []\nwhile True: a.append("x" * 100_000 + str(len(a)))\n' >e.py
echo '1 / 0' >f.py
cd ..
aula check cola "clase è" --json --csv "notas ñ.csv" --feedback páginas |
  expect 'accepted.*counts-equal.*time-limit.*output-limit.*memory-limit.*runtime-error'
expect 'a Núria' <"notas ñ.csv"
expect 'a Núria' <páginas/index.html

# All of the tests would take over an hour, since Wine is slow to start a process.
[ $# -gt 1 ] || set -- "$work" notebooks tests/test_{reader,solvers,saving,text,project}.py
windows .venv/Scripts/pytest.exe --nbval -q "${@:2}"
