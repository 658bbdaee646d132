"""Source code without its comments and strings."""

import re

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, is_token_subtype


def code_only(source: str, language: str) -> str:
    """The source with comments, strings and #include lines blanked, and every line in its place."""
    lexer = get_lexer_by_name(language, stripnl=False)
    return "".join(
        re.sub(r"[^\n]", " ", text)
        if is_token_subtype(kind, Comment) or is_token_subtype(kind, String)
        else text
        for kind, text in lexer.get_tokens(source)
    )


def java_names(source: str) -> tuple[str, str]:
    """The name that the file must have, and the full name of the class with `main`."""
    code = code_only(source, "java")
    pattern = (
        r"(?<![\w.])(public\s+(?:\w+\s+)*?)?(?:class|enum|interface|record)\s+([\w$]+)|void\s+main\b|[{}]"
    )
    public = main = opening = ""
    enclosing: list[str] = []
    for match in re.finditer(pattern, code):
        if match[2]:
            opening = match[2]
            if match[1] and not enclosing:
                public = opening
        elif match[0] == "{":
            enclosing.append(opening)
            opening = ""
        elif match[0] == "}":
            enclosing = enclosing[:-1]
        elif not main or enclosing == [public]:
            main = "$".join(filter(None, enclosing))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    file_name = public or "Main"
    return file_name, (f"{package[1]}." if package else "") + (main or file_name)
