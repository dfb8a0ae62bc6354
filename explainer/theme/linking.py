"""Joins our own modules into plain scripts, so that a page needs no other file and starts quickly.

A module becomes a function that runs when it is first imported. That is exact for the forms that ours keep to:
`import { a, b as c } from`, `import()`, and `export` before a `const`, `function` or `class`, with no cycles.
"""

import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import lru_cache

# A pattern that starts with plain letters is searched for many times faster than one that starts with \b.
_STATIC_IMPORT = re.compile(r'import\{([^}]*)\}from"explainer/([\w/-]+)"')
_DYNAMIC_IMPORT = re.compile(r'import\((["`])explainer/')
_EXPORT = re.compile(r"export(?<!\wexport) (?=(?:const|class|(?:async )?function\*?) ?([\w$]+))")

# A stream that is fed directly, with no Blob or Response, settles in microtasks, so the code runs before the parser
# goes on. It runs as a script element, which needs no 'unsafe-eval'.
_INFLATE = (
    "async packed=>{const text=atob(packed),bytes=new Uint8Array(text.length);"
    "for(let i=0;i<text.length;i++)bytes[i]=text.charCodeAt(i);"
    'const stream=new DecompressionStream("deflate"),writer=stream.writable.getWriter(),'
    'reader=stream.readable.getReader(),decoder=new TextDecoder,script=document.createElement("script");'
    'writer.write(bytes);writer.close();let code="";'
    "for(let part;!(part=await reader.read()).done;)code+=decoder.decode(part.value,{stream:true});"
    "script.text=code;document.head.append(script)}"
)
# `$ready` resolves once all that the page has started so far has run.
# `$import` waits for a module that is further down the page, or still deflated.
LOADER = (
    f"let $ready=Promise.resolve(),$late,$lateReady;const $inflate={_INFLATE},$strings={{}},"
    "$modules={},$loaded={},$require=name=>$loaded[name]??=$modules[name](),$import=async name=>{"
    'if(!$modules[name]){if(!$late&&document.readyState==="loading")'
    'await new Promise(parsed=>addEventListener("DOMContentLoaded",parsed));'
    "await $ready;if(!$modules[name]&&$late)await($lateReady??=$inflate($late))}return $require(name)};"
)
# Chromium then compiles a script in one pass, and not function by function.
COMPILE_AT_ONCE = "//# allFunctionsCalledOnLoad\n"


def as_function(code: str) -> str:
    """A minified module as the body of a function that returns its exports."""
    exports = ",".join(_EXPORT.findall(code))
    code = _STATIC_IMPORT.sub(lambda found: f'const{{{found[1].replace(" as ", ":")}}}=$require("{found[2]}")', code)
    code = _DYNAMIC_IMPORT.sub(r"$import(\1", _EXPORT.sub("", code))
    return f"{code}\nreturn{{{exports}}}"


def define(functions: Mapping[str, str], strings: str) -> str:
    """The start of a script. `strings` is the JSON of the interface strings that these functions use."""
    table = ",".join(f'"{name}"(){{{body}}}' for name, body in functions.items())
    return f'"use strict";Object.assign($strings,{strings});Object.assign($modules,{{{table}}});' if table else ""


def run(names: Iterable[str]) -> str:
    """One that fails does not take the others with it."""
    attempts = "".join(f'try{{$require("{name}")}}catch(error){{reportError(error)}}' for name in names)
    return attempts and f"$ready=$ready.then(()=>{{{attempts}}});"


def deflated(script: str) -> str:
    """The same script in under half the bytes."""
    return script and f'$ready=$ready.then(()=>$inflate("{_packed(script)}"));'


def on_demand(script: str) -> str:
    """The script, kept deflated until an `import()` needs one of its modules."""
    return script and f'$late="{_packed(script)}";'


# Most lessons of a course carry the same code.
@lru_cache(maxsize=64)
def _packed(script: str) -> str:
    return b64encode(zlib.compress(script.encode(), 9)).decode()
