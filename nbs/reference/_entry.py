"""A public name's signature and docstring as Markdown, so that the reference repeats neither by hand."""

import inspect
import re

from IPython.display import Markdown

# These are made by verbs and never called, so their entries list their members.
NOUNS = ("Corpus", "Counts", "Space")


def _call(name, function):
    signature = inspect.signature(function)
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    return f"{name}{signature.replace(parameters=plain, return_annotation=signature.empty)}"


def _member(kind, name):
    member = getattr(kind, name)
    shown = _call(name, member) if callable(member) else name
    parts = sections(member)
    options = [f"`{names}`: {lines}" for names, lines in _items(parts.get("Parameters", ""))]
    text = " ".join([parts[""], *options, parts.get("Returns", "")])
    return f"| `{shown}` | {' '.join(text.split())} |"


def _members(kind):
    names = vars(kind) if kind.__name__ == "Counts" else dir(kind)  # the rest of Counts is under Space
    rows = [_member(kind, name) for name in sorted(names) if not name.startswith("_")]
    return "\n".join(["| Member | |", "|--|---|", *rows])


def _public_name(thing):
    module = thing.__module__.removeprefix("distsim.")
    if module.startswith("_views.plots"):
        return f"ds.plot.{thing.__name__}"
    if module in ("datasets", "sklearn", "transformer"):
        return f"ds.{module}.{thing.__name__}"
    return f"ds.{thing.__name__}"


def sections(thing):
    """A docstring's opening text, under the name "", and the text under each of its headings."""
    opening, *rest = re.split(r"\n\n(\w+)\n-{3,}\n", inspect.getdoc(thing))
    return {"": opening, **dict(zip(rest[::2], rest[1::2]))}


def _items(text):
    """Names, each with the indented lines below it."""
    return re.findall(r"^(\S.*)((?:\n    .*)+)", text, re.MULTILINE)


def _table(heading, text):
    rows = [f"| `{names}` | {' '.join(lines.split()).replace('|', '&#124;')} |" for names, lines in _items(text)]
    return "\n".join([f"| {heading} | |", "|-|-----|", *rows]) if rows else ""


def entry(thing):
    """The docstring's own examples are left out, since the page runs its own below the entry."""
    parts = sections(thing)
    if thing.__name__ in NOUNS:
        return Markdown(f"{parts['']}\n\n{_members(thing)}")
    call = f"```python\n{_call(_public_name(thing), thing)}\n```"
    returns = f"**Returns.** {' '.join(parts['Returns'].split())}" if "Returns" in parts else ""
    blocks = [call, parts[""], _table("Option", parts.get("Parameters", "")), returns]
    return Markdown("\n\n".join(block for block in blocks if block))
