"""A page as a list of text blocks, with the elements that contain them."""

from dataclasses import dataclass, field

from lxml import etree
from lxml.html import HtmlElement

from techtrends.preprocess.markup import BLOCK_TAGS, is_hidden

_NOT_READ = frozenset({"head", "title", "select", "textarea", "iframe"})
_CONTAINERS = BLOCK_TAGS | {"body", "html", "form", "details", "summary", "button", "noscript"}
_EMPHASIS = frozenset({"em", "i", "small"})
_STRONG = frozenset({"b", "strong"})


@dataclass(slots=True)
class Container:
    element: HtmlElement
    tag: str
    # Class, id and role, which often say what the element is for.
    names: str
    parent: int
    # The blocks inside it, end excluded.
    start: int
    end: int = 0


@dataclass(slots=True)
class Block:
    text: str
    container: int
    linked: int
    emphasised: int
    strong: int
    follows_image: bool


@dataclass
class Layout:
    blocks: list[Block] = field(default_factory=list)
    # In document order, so that a parent comes before its children.
    containers: list[Container] = field(default_factory=list)


def _names(element: HtmlElement) -> str:
    if not element.attrib:
        return ""
    get = element.get
    names = f"{get('class', '')} {get('id', '')} {get('role', '')} {get('itemprop', '')}"[:300]
    return f"{names} <unseen>" if is_hidden(element) else names


def layout_of(root: HtmlElement) -> Layout:
    layout = Layout(containers=[Container(root, "", "", 0, 0)])
    blocks, containers = layout.blocks, layout.containers
    pieces: list[str] = []
    current = linked = emphasised = strong = in_link = in_emphasis = in_strong = in_pre = 0
    follows_image = False

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, opens = element.tag, event == "start"
        step = 1 if opens else -1
        if tag in _CONTAINERS and not (in_pre and tag != "pre"):
            if pieces:
                text = "".join(pieces)
                text = text.strip("\n").rstrip() if in_pre else " ".join(text.split())
                if text:
                    blocks.append(Block(text, current, linked, emphasised, strong, follows_image))
                    follows_image = False
                pieces.clear()
                linked = emphasised = strong = 0
            if opens:
                containers.append(Container(element, tag, _names(element), current, len(blocks)))
                current = len(containers) - 1
            else:
                containers[current].end = len(blocks)
                current = containers[current].parent
            in_pre += step * (tag == "pre")
        elif tag == "a":
            in_link += step
        elif tag in _EMPHASIS:
            in_emphasis += step
        elif tag in _STRONG:
            in_strong += step
        elif tag == "img":
            follows_image = True
        elif tag in ("td", "th"):
            pieces.append(" ")
        elif tag in ("br", "div") and not opens:
            pieces.append("\n")
        elif opens and tag in _NOT_READ:
            walk.skip_subtree()
            continue

        text = element.text if opens else element.tail
        if text and (pieces or in_pre or not text.isspace()):
            pieces.append(text)
            if in_link or in_emphasis or in_strong:
                size = len(text.strip())
                linked += size * bool(in_link)
                emphasised += size * bool(in_emphasis)
                strong += size * bool(in_strong)
    containers[0].end = len(blocks)
    return layout
