"""What javac, the JVM and g++ really say about beginners' programs gets the explanation true of each.

A case is a program, our message's key, and what that must quote. The program is a part of `main` unless
it starts with `@`. Its fault is on the line with `//!`, or else on its first; `//?` means any line.
"""

import os
import re
import subprocess

import pytest

from aula.hints.describing import described
from aula.hints.errors import cpp as cpp_errors
from aula.hints.errors import java as java_errors
from aula.judge.languages import LANGUAGES
from aula.registry import PROBLEMS

JAVA_MAIN = """import java.util.*;
public class Main {
    int twice(int x) { return 2 * x; }
    static void show(int[] v) {}
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = 2, total = 0; int[] a = new int[n]; String s = "ab"; List<Integer> list = new ArrayList<>();
        BODY
    }
}
"""
CPP_MAIN = """#include "usual.h"
using namespace std;
void show(int x) {}
int main() {
    int n = 2, total = 0, a[5]; vector<int> v(2); string s = "ab";
    BODY
    return 0;
}
"""
USUAL = "#include <iostream>\n#include <vector>\n#include <string>\n#include <cstdio>\n"
IN_BOTH = [
    ("n = 3\ntotal = 4;", "compile.semicolon", ""),
    ("int x = 3\n\n// a note\nint y = 4;", "compile.semicolon", ""),
    ("int x\nn = 4;", "compile.semicolon", ""),
    ("if (n > 0 {\n}", "syntax.bracket", ""),
    ("n = (n // 2);", "compile.division", ""),
    ("n = (n + 1));", "syntax.bracket", ""),
    ("if (n > 0) {\n    n = 1;", "compile.unclosed", ""),
    ("if (n > 0)\n    n = 1;\n}", "compile.unopened", ""),
    ("if (n > 0) {\n}\n} //!", "compile.unopened", ""),
    ("for (int i = 0, i < n; i++) total++;", "compile.for", ""),
    ('s = "abc;', "syntax.quote", ""),
    ("s = “abc”;", "compile.character", ""),
    ("n =\xa01;", "syntax.space", ""),
    ("/* n = 1;", "compile.comment", ""),
    ("# a note", "compile.instead", "//"),
    ("if (n =< 1) {}", "syntax.sign_order", ""),
    ("if (n > 1) {}\nelif (n > 0) {} //!", "compile.instead", "else if"),
    ("If (n > 1) { n = 1; }", "compile.lower_case", "If"),
    ("if n > 1 { n = 1; }", "compile.parentheses", "if"),
    ("if (n > 1) && (n < 5) { n = 1; }", "compile.parentheses", "if"),
    ("if (n > 1 && < 5) { n = 1; }", "compile.half_comparison", ""),
    ("for i in range(n):", "compile.python", ""),
    ("for (int i = 0, i < n, i++) {\n}", "compile.for", ""),
    ("for (int i = 0; i < n) {\n}", "compile.for", ""),
    ("if (n > 1) {} else (n < 1) { n = 1; }", "compile.else_condition", ""),
    ("if (n > 1); { n = 1; }\nelse { n = 2; }", "compile.if_semicolon", ""),
    ("if (n > 1) n = 1; total = 1;\nelse n = 2; //!", "compile.else", ""),
    ("int nota mare = 1;", "compile.bad_name", "nota mare"),
    ("int new = 1;", "compile.reserved", "new"),
    ("n = n + ;", "compile.value", ""),
    ("break;", "compile.break", ""),
    ("count2 = 1;", "compile.undeclared", "count2"),
    ("for (i = 0; i < n; i++) {}", "compile.undeclared", "i"),
    ("totl = 1;", "compile.misspelt", "total"),
    ("n = N;", "compile.misspelt", "n"),
    ("if (True) {}", "compile.misspelt", "true"),
    ("for (int i = 0; i < n; i++) {}\nn = i; //!", "compile.scope", "i"),
    ("n = j;\nfor (int j = 0; j < n; j++) {}", "compile.scope", "j"),
    ("for (int i = 0; i < n; i++);\n{ n = i; }", "compile.for_semicolon", "i"),
    ("n = x;\nint y, x = 1;", "compile.later", "x"),
    ("ordena(n);", "compile.no_function", "ordena"),
    ("entero x = 1;", "compile.no_type", "entero"),
    ("int n = 3;", "compile.twice", "n"),
    ("n + 1 = n;", "syntax.target", ""),
    ("if (n % 2 = 0) {}", "syntax.equals", ""),
    ("n = a;", "compile.whole_array", ""),
    ("if (a > 7) {}", "compile.whole_array", ""),
    ("n[0] = 1;", "compile.not_array", ""),
    ("show();", "compile.arguments", "show"),
    ("show(int n);", "compile.type_in_call", ""),
    ("int half(int x) { return x / 2; }", "compile.nested", ""),
    ("char c = '';", "compile.single_quotes", ""),
    ("n = s - 1;", "compile.operands", "int"),
    ("print(n);", "compile.instead", "print"),
]
JAVA = [
    ("s = 'SI';", "compile.single_quotes", ""),
    ('s = "a\\d";', "compile.backslash", ""),
    ("if (n > 1 and n < 5) {}", "compile.instead", "&&"),
    ('System.out.println("n: " n);', "compile.plus", ""),
    ('System.out.println("n: ", n);', "compile.print_commas", "println"),
    ("int b[5];", "compile.new_array", ""),
    ("int[] b = new int[];", "compile.new_array", ""),
    ("whlie (n > 0) { n--; }", "compile.keyword", "while"),
    ("list = new List<Integer>();", "compile.instead", "ArrayList"),
    ("list = Arrays.asList(a);", "compile.mismatch", ""),
    ("n + 1;", "compile.not_statement", ""),
    ("n = a.length();", "compile.instead", "length"),
    ("n = a.size();", "compile.instead", "length"),
    ("n = s.length;", "compile.instead", "length()"),
    ("n = list.length;", "compile.instead", "size()"),
    ("n = a.lenght;", "crash.attribute_misspelt", "length"),
    ("a.add(1);", "compile.array_method", "add"),
    ("n = sc.nextInt;", "compile.call", "nextInt"),
    ("n = sc.nextint();", "crash.attribute_misspelt", "nextInt"),
    ("System.out.printn(n);", "crash.attribute_misspelt", "println"),
    ("system.out.println(n);", "compile.instead", "System"),
    ("Sytem.out.println(n);", "compile.misspelt", "System"),
    ('string t = "";', "compile.misspelt", "String"),
    ("bool b = true;", "compile.instead", "boolean"),
    ("sc = Scanner(System.in);", "compile.new", "Scanner"),
    ("File f;", "compile.import", "import java.io.File;"),
    ("int x; if (n > 1) x = 1; n = x;", "compile.no_value", "x"),
    ("final int x = 1; x = 2;", "compile.constant", "x"),
    ("return 1;", "compile.void_return", ""),
    ("while (true) {}\nn = 1; //!", "compile.unreachable", ""),
    ("twice(n);", "compile.static", "twice"),
    ("n = Scanner.nextInt();", "compile.object", "nextInt"),
    ("System.in.read();", "compile.throws", "throws IOException"),
    ("a = show(a);", "compile.void_value", ""),
    ("if (n = 1) {}", "syntax.equals", ""),
    ("if (n) {}", "compile.condition", ""),
    ("if (1 < n < 5) {}", "compile.chain", ""),
    ("n = n / 2.0;", "compile.lossy", "double"),
    ("n = sc.nextLine();", "compile.parse", ""),
    ("s = n;", "compile.types", "String"),
    ("show(n);", "compile.types", "int[]"),
    ("if (!n) {}", "compile.operand", "!"),
    ("n = list[0];", "compile.no_brackets", "get(i)"),
    ("list.get(0) = 1;", "compile.list_set", ""),
    ("List<int> b;", "compile.wrapper", ""),
    ("n.equals(1);", "compile.primitive", "int"),
    ("long x = 10000000000;", "compile.too_large", ""),
    ("if (n > 1) int x = 1;", "compile.declaration_alone", ""),
    ("@import java.util.scanner;\nclass Main {}", "compile.package", "java.util.scanner"),
    ("@import java.util.Scanner\nclass Main {}", "compile.semicolon", ""),
    ("@class Main { int f(int x) { if (x > 0) return 1; } }", "compile.no_return", ""),
    ("@class Main { int f() { return; } }", "compile.empty_return", ""),
    ("@class Main { static f() {} }", "compile.return_type", ""),
    ("@class Main { static void f(x) {} }", "compile.parameter_type", ""),
    ("@class Main { static void f(); {} }", "compile.no_body", ""),
    ("@class Main {\nSystem.out.println(1); //!\n}", "compile.outside", ""),
    ("@class Main {}\nstatic void f() {} //!", "compile.outside", ""),
    ("@void main() { IO.println(1); } //?", "compile.newer_java", ""),
]
CPP = [
    ('cout << "a"\ncout << "b";', "compile.semicolon", ""),
    ("cin >> n\nfor (;;) {}", "compile.semicolon", ""),
    ("\tint x = 1\n\t\tcin >> n;", "compile.semicolon", ""),
    ('cout << "n: " n;', "compile.arrows", "<<"),
    ("for (int x : n) {}", "compile.not_array", ""),
    ("@void f(vector<int> v) {}", "compile.import", "#include <vector>"),
    ("cin >> n, total >> s;", "compile.arrows", ">>"),
    ("if (s == 'SI') {}", "compile.single_quotes", ""),
    ("vector w;", "compile.vector_type", ""),
    ("cin << n;", "compile.read_arrows", ""),
    ("cout >> n;", "compile.write_arrows", ""),
    ("cin >> n >> endl;", "compile.read_endl", ""),
    ("cout << v;", "compile.whole_array", ""),
    ("cin >> a;", "compile.whole_array", ""),
    ("cout << n << end1;", "compile.instead", "endl"),
    ('ifstream fin("a");', "compile.import", "#include <fstream>"),
    ("fout << n;", "compile.stream", "ofstream"),
    ("n = INT_MAX;", "compile.import", "#include <climits>"),
    ("if (n > max) max = n;", "compile.library_name", "max"),
    ("n = max(n, 2.5);", "compile.same_type", "max"),
    ("n = v.length();", "compile.instead", "size"),
    ("v.pushback(1);", "crash.attribute_misspelt", "push_back"),
    ("n = v.size;", "compile.call", "size"),
    ("n = a.size();", "compile.array_method", "size"),
    ("n = a(1);", "compile.not_function", "a"),
    ("n = a[n / 2.0];", "compile.float_index", ""),
    ("n = 2.5 % 2;", "compile.modulo", ""),
    ('s = "a" + "b";', "compile.join", ""),
    ("int b[];", "compile.array_size", ""),
    ("const int x = 1; x = 2;", "compile.constant", "x"),
    ("n = show(1);", "compile.void_value", ""),
    ("n = s;", "compile.types", "int"),
    ("return;", "compile.empty_return", ""),
    ("@#include <iostrem>", "compile.header", "iostrem"),
    ("@include <cstdio>", "compile.directive", ""),
    ("@#include <iostream>\nint main() { cout << 1; } //!", "compile.namespace", "cout"),
    ("@using namespace std\nint main() {}", "compile.semicolon", ""),
    ("@using namspace std;", "compile.namespace_line", ""),
    ("@int main() { f(); }\nvoid f() {}", "compile.later", "f"),
    ("@int n;\nn = 1; //!\nint main() {}", "compile.outside", ""),
    ("@int main();\n{\n}", "compile.no_body", ""),
    ("@void main() {}", "compile.main", ""),
    ("@void f() { return 1; }", "compile.void_return", ""),
    (
        "@#include <algorithm>\nusing namespace std; int max; int main() { max = 1; } //!",
        "compile.name_taken",
        "max",
    ),
    ("@int Main() { return 0; } //?", "compile.main", ""),
    ("@int f(); int main() { return f(); } //?", "compile.undefined", "f"),
]
JAVA_CRASHES = [
    ("a[n + 1] = 1;", "crash.bounds", "3"),
    ("list.get(0);", "crash.empty_array", ""),
    ("for (;;) sc.nextInt();", "crash.no_more", ""),
    ("sc.nextInt();\nScanner two = new Scanner(System.in); //!\ntwo.nextInt();", "crash.scanners", ""),
    ("sc.nextInt();\ns = sc.nextLine(); //!\nInteger.parseInt(s);", "crash.next_line", ""),
    ("sc.nextLine(); Integer.parseInt(sc.nextLine());", "crash.parse_line", "4 5"),
    ("Integer.parseInt(s);", "crash.parse", "ab"),
    ("new Scanner(s).nextInt();", "crash.mismatch", ""),
    ("sc.close(); sc.nextInt();", "crash.closed", ""),
    ("a = null; a[0] = 1;", "crash.null", ""),
    ('System.out.printf("%d", s);', "crash.format", ""),
    ("n /= total;", "crash.zero", ""),
    ("main(args); //?", "crash.recursion", ""),
    ("a = new int[-n];", "crash.size", ""),
    ("System.exit(1); //?", "crash.exit", ""),
    ('throw new Error("mine");', "crash.said", "java.lang.Error: mine"),
    (
        "@class Main { public static void main(String[] a) throws Exception {\n"
        'new java.io.FileReader("a.in"); } } //!',
        "crash.file",
        "a.in",
    ),
    ("@class Main { public static void Main(String[] a) {} } //?", "crash.java_main", ""),
]
CPP_CRASHES = [
    ("v.at(7) = 1; //?", "crash.bounds", "7"),
    ("cin >> n; cout << 9 / (n - 2); //?", "crash.zero", ""),
    ('scanf("%d", n);', "crash.scanf", "&n"),
    ("vector<int> w;\ncin >> w[0]; //!", "crash.empty_vector", "w"),
    ("cin >> n; cin >> v[n * 100000000]; //?", "crash.memory", ""),
    ("cin >> n; v.resize(-n); //?", "crash.size", ""),
    ("int m = 0;\nvector<int> w(m); //!\ncin >> m >> w[0];", "crash.size_first", "m"),
    ("stoi(s); //?", "crash.stoi", ""),
    ("return 1;", "crash.exit", ""),
]
# One JVM compiles every folder, each as javac would.
DRIVER = """import java.io.*;
public class Driver {
    public static void main(String[] folders) throws Exception {
        for (String folder : folders) try (PrintWriter said = new PrintWriter(folder + "/said", "UTF-8")) {
            String[] arguments = {"-encoding", "UTF-8", folder + "/Main.java"};
            com.sun.tools.javac.Main.compile(arguments, said);
        }
    }
}"""
JAVA_CASES = [*IN_BOTH, *JAVA, *JAVA_CRASHES]


def program(code, around):
    """The source, and the line of its fault."""
    indent = re.search(r"( *)BODY", around)[1]
    source = code[1:] if code[0] == "@" else around.replace("BODY", code.replace("\n", "\n" + indent))
    start = source.find("//!") if "//!" in code else 0 if code[0] == "@" else around.find("BODY")
    return source + "\n", None if "//?" in code else source.count("\n", 0, start) + 1


def run(*command, cwd):
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(
        command, cwd=cwd, input="2\n4 5\n", capture_output=True, encoding="utf-8", env=environment
    )


def verdict_on(name, said, source):
    return described(source, LANGUAGES[name], LANGUAGES[name].refusal(said, source).verdict)


def check(note, line, detail, key, quoted, expected_line):
    assert (note.key, line) == (key, expected_line or line), detail
    assert "/tmp" not in detail
    for problem in PROBLEMS.values():
        assert re.search(rf"(?<!\w){re.escape(quoted)}(?!\w)", note.plain(problem.text)) or not quoted


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    home = tmp_path_factory.mktemp("java")
    folders = {code: home / str(number) for number, (code, _, _) in enumerate(JAVA_CASES)}
    for code, folder in folders.items():
        folder.mkdir()
        (folder / "Main.java").write_text(program(code, JAVA_MAIN)[0], encoding="utf-8")
    (home / "Driver.java").write_text(DRIVER, encoding="utf-8")
    run("java", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "Driver.java", *folders.values(), cwd=home)
    return folders


@pytest.fixture(scope="module")
def cpp(tmp_path_factory):
    home = tmp_path_factory.mktemp("cpp")
    (home / "usual.h").write_text(USUAL, encoding="utf-8")
    run("g++", "-w", "-x", "c++-header", "usual.h", cwd=home)

    def build(source):
        (home / "program.cpp").write_text(source, encoding="utf-8")
        return run("g++", "-w", "-o", "program.exe", "program.cpp", cwd=home).stderr

    return home, build


@pytest.mark.parametrize(("code", "key", "quoted"), [*IN_BOTH, *JAVA])
def test_javac(java, code, key, quoted):
    source, line = program(code, JAVA_MAIN)
    if key == "compile.newer_java" and not (java[code] / "said").stat().st_size:
        pytest.skip("this Java is new enough")
    verdict = verdict_on("java", (java[code] / "said").read_text(encoding="utf-8"), source)
    check(verdict.notes[0], verdict.line, verdict.detail, key, quoted, line)
    assert verdict.detail
    assert verdict.status == ("not-judged" if key == "compile.newer_java" else "compile-error")


@pytest.mark.parametrize(("code", "key", "quoted"), JAVA_CRASHES)
def test_the_jvm(java, code, key, quoted):
    source, line = program(code, JAVA_MAIN)
    done = run("java", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-cp", ".", "Main", cwd=java[code])
    found = java_errors.crash(done.stderr, done.returncode, source)
    check(found.note, found.line, found.detail, key, quoted, line)


@pytest.mark.parametrize(("code", "key", "quoted"), [*IN_BOTH, *CPP])
def test_gcc(cpp, code, key, quoted):
    source, line = program(code, CPP_MAIN)
    verdict = verdict_on("cpp", cpp[1](source), source)
    check(verdict.notes[0], verdict.line, verdict.detail, key, quoted, line)
    assert verdict.detail


@pytest.mark.parametrize(("code", "key", "quoted"), CPP_CRASHES)
def test_cpp_crashes(cpp, code, key, quoted):
    (home, build), (source, line) = cpp, program(code, CPP_MAIN)
    assert build(source) == ""
    done = run(home / "program.exe", cwd=home)
    found = cpp_errors.crash(done.stderr, done.returncode, source)
    check(found.note, found.line, found.detail, key, quoted, line)
