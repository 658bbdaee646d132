// Goes before an edited C++ program: see switches.py.
#include <cstdio>
#include <cstdlib>

static bool AULA_ON(int k) {
    static int a = -1, b = -1, read = sscanf(getenv("AULA_ON"), "%d %d", &a, &b);
    return k == a || k == b;
}

static bool AULA_FUEL() {
    static int fuel = 20000;   // turns of all its loops, after which it is taken to be endless
    if (--fuel < 0) _Exit(77); // OUT_OF_FUEL in judge/harness.py
    return false;
}
