"""XML, parsed without touching entities, DTDs or the network."""

from lxml import etree

from extsum.errors import ExtsumError


def parse_xml(data: bytes, place: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise ExtsumError(f"{place}: not valid XML ({error.msg})") from None


def text_of(element: etree._Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
